#include "pipeline/ground_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "formats/image.hpp"
#include "pipeline/folder_lock.hpp"
#include "pipeline/native_path.hpp"
#include "pipeline/replace_files.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t name_length = 16;

double samples_of(const Ground& ground) {
  return 1.0 * ground.heightfield()->samples().x * ground.heightfield()->samples().y;
}

/// Runs a function when it goes out of scope.
template <typename Work>
auto on_leaving(Work work) {
  return std::shared_ptr<void>(nullptr, [work = std::move(work)](void* /*nothing*/) { work(); });
}

/// It ends early, and throws nothing, if another process deletes the folder meanwhile.
std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) entries.push_back(*at);
  return entries;
}

/// Deletes what it can, and follows no link. MinGW's `remove_all` never returns if another process takes a file first.
void delete_tree(const fs::path& path) {
  std::error_code ignored;
  if (fs::remove(path, ignored) || !fs::is_directory(fs::symlink_status(path, ignored))) return;
  for (const fs::directory_entry& entry : entries_of(path)) delete_tree(entry);
  fs::remove(path, ignored);
}

}  // namespace

std::string GroundCache::name_of(std::uint64_t key) { return fmt::format("{:016x}", key); }

std::optional<StoredGround> GroundCache::open(const std::string& folder, std::uint64_t key,
                                              const std::shared_ptr<const FileReader>& files) const {
  std::optional<StoredGround> stored =
      folder.empty() || !files ? std::nullopt : open_ground(path_in(folder, name_of(key)), key, files);
  try {
    if (stored && samples_of(stored->ground) <= settings_.whole_samples) stored->ground = whole(stored->ground);
  } catch (const MissingTile&) {
    return std::nullopt;
  }
  return stored;
}

std::shared_ptr<const StoredGround> GroundCache::find(std::uint64_t key,
                                                      const std::shared_ptr<const FileReader>& files) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = known_.find(key); known != known_.end()) {
      // Its files are no better than they were.
      if (*known->second.is_damaged) return nullptr;
      if (auto ground = known->second.ground.lock()) return ground;
    }
  }
  std::optional<StoredGround> stored = open(settings_.folder, key, std::make_shared<DiskReader>());
  std::error_code ignored;
  if (stored)
    fs::last_write_time(native_path(path_in(settings_.folder, name_of(key))), fs::file_time_type::clock::now(),
                        ignored);
  if (!stored) stored = open(settings_.shipped_folder, key, files);
  return stored ? remember(key, std::move(*stored)) : nullptr;
}

std::shared_ptr<const StoredGround> GroundCache::remember(std::uint64_t key, StoredGround ground) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(known_, [](const auto& entry) { return entry.second.ground.expired() && !*entry.second.is_damaged; });
  Known& known = known_[key];
  if (auto earlier = known.ground.lock(); earlier && !*known.is_damaged) return earlier;
  auto shared = std::make_shared<const StoredGround>(std::move(ground));
  known = {shared, shared->is_damaged};
  return shared;
}

std::shared_ptr<const StoredGround> GroundCache::make(std::uint64_t key,
                                                      const std::function<StoredGround(Progress&)>& make,
                                                      unsigned threads, Progress& progress) {
  for (std::unique_lock lock(mutex_); !making_.insert(key).second; progress.throw_if_cancelled())
    finished_.wait_for(lock, std::chrono::milliseconds(20));
  const auto finish = on_leaving([&] {
    const std::scoped_lock lock(mutex_);
    making_.erase(key);
    finished_.notify_all();
  });
  if (std::shared_ptr<const StoredGround> found = find(key, nullptr)) return found;
  ++made_count_;
  return remember(key, store(key, make(progress), threads, progress));
}

StoredGround GroundCache::store(std::uint64_t key, StoredGround made, unsigned threads, Progress& progress) {
  if (!settings_.folder.empty() && samples_of(made.ground) > settings_.least_samples) {
    try {
      return write(key, made, threads, progress);
    } catch (const CannotStore& fault) {
      const glm::ivec2 samples = made.ground.heightfield()->samples();
      if (std::max(samples.x, samples.y) > image_limit)
        throw Error({settings_.folder, "", fault.fault().problem, "make room, or allow writing there"});
      made.warnings.push_back({settings_.folder, "",
                               fault.fault().problem + ", so the ground is made again at every start",
                               "make room, or allow writing there"});
    }
  }
  made.ground = whole(made.ground);
  return made;
}

StoredGround GroundCache::write(std::uint64_t key, const StoredGround& made, unsigned threads, Progress& progress) {
  const std::string place = path_in(settings_.folder, name_of(key));
  const std::string draft = fmt::format("{}.{:08x}.part", place, std::random_device()());
  const std::string earlier = fmt::format("{}.{:08x}.part", place, std::random_device()());
  const auto clean_up = on_leaving([&] {
    for (const std::string& folder : {draft, earlier}) delete_tree(native_path(folder));
  });
  std::error_code error;
  delete_oldest(key);
  fs::create_directories(native_path(draft), error);
  store_ground(made, key, draft, threads, progress);
  const auto open_own = [&] { return open(settings_.folder, key, std::make_shared<DiskReader>()); };
  // Another process may have stored it meanwhile, and be streaming it.
  const FolderLock lock(fs::absolute(native_path(place), error));
  std::optional<StoredGround> stored = is_damaged(key) ? std::nullopt : open_own();
  if (stored) return std::move(*stored);
  if (fs::exists(native_path(place), error)) error = rename_path(place, earlier);
  if (!error) error = rename_path(draft, place);
  delete_oldest(key);
  stored = open_own();
  if (!stored) throw CannotStore(Fault{place, "", "cannot write here (" + error.message() + ")"});
  return std::move(*stored);
}

bool GroundCache::is_damaged(std::uint64_t key) {
  const std::scoped_lock lock(mutex_);
  return known_.contains(key) && *known_.at(key).is_damaged;
}

void GroundCache::delete_oldest(std::uint64_t kept) {
  std::set<std::string> in_use{name_of(kept)};
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, known] : known_) {
      if (!known.ground.expired()) in_use.insert(name_of(key));
    }
  }
  std::error_code error;
  std::vector<std::pair<fs::file_time_type, fs::path>> grounds;
  for (const fs::directory_entry& entry : entries_of(native_path(settings_.folder))) {
    const std::string name = text_of(entry.path().filename());
    const fs::file_time_type time = entry.last_write_time(error);
    if (std::min(name.find_first_not_of("0123456789abcdef"), name.size()) != name_length) continue;
    // A draft that has not grown for an hour was left by a process that was killed.
    if (name.ends_with(".part") && time < fs::file_time_type::clock::now() - std::chrono::hours(1)) delete_tree(entry);
    if (name.size() == name_length)
      grounds.emplace_back(in_use.contains(name) ? fs::file_time_type::max() : time, entry);
  }
  std::ranges::sort(grounds, std::greater());
  double bytes = 0;
  for (std::size_t index = 0; index < grounds.size(); ++index) {
    for (const fs::directory_entry& file : entries_of(grounds[index].second)) {
      const std::uintmax_t size = file.file_size(error);
      bytes += error ? 0 : static_cast<double>(size);
    }
    if (grounds[index].first != fs::file_time_type::max() &&
        (index >= settings_.most_grounds || bytes > settings_.most_bytes))
      delete_tree(grounds[index].second);
  }
}

}  // namespace underfoot
