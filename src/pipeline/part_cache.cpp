#include "pipeline/part_cache.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/checksum.hpp"
#include "pipeline/native_path.hpp"

namespace underfoot {
namespace {

constexpr std::string_view ending = ".ufpart";

std::string file_of(const std::string& name) { return fmt::format("{:016x}{}", hash_text(0, name), ending); }

}  // namespace

std::uint64_t fingerprint_of_missing(const std::string& path, const FileReader& files) {
  const std::string stored = files.as_stored(path);
  return stored == path ? 0 : hash_text(0, stored);
}

std::uint64_t fingerprint_of(std::string_view bytes) { return hash(checksum(bytes), bytes.size()) | 1U; }

std::optional<std::string> PartCache::TracingReader::read(const std::string& path) const {
  std::optional<std::string> bytes = files_->read(path);
  const std::uint64_t fingerprint = bytes ? fingerprint_of(*bytes) : fingerprint_of_missing(path, *files_);
  const std::scoped_lock lock(mutex_);
  sources_->push_back({path, false, fingerprint});
  return bytes;
}

std::optional<std::vector<std::string>> PartCache::TracingReader::list(const std::string& folder) const {
  std::optional<std::vector<std::string>> names = files_->list(folder);
  std::uint64_t sum = names ? 1 : fingerprint_of_missing(folder, *files_);
  for (const std::string& name : names.value_or(std::vector<std::string>())) sum += fingerprint_of(name);
  const std::scoped_lock lock(mutex_);
  sources_->push_back({folder, true, sum});
  return names;
}

std::string PartCache::TracingReader::as_stored(const std::string& path) const {
  std::string stored = files_->as_stored(path);
  // Something of the very name may come later, and would then be the one that is meant. A listing notes that, and
  // reads no file twice.
  if (stored != path) std::ignore = list(path);
  return stored;
}

std::optional<std::string> PartCache::find(const std::string& name, std::uint64_t key, const FileReader& files) {
  if (folder_.empty()) return std::nullopt;
  asked_.insert(file_of(name));
  const std::optional<std::string> bytes = DiskReader().read(path_in(folder_, file_of(name)));
  std::optional<SavedPart> saved = bytes ? read_part<SavedPart>(*bytes) : std::nullopt;
  if (!saved || saved->key != hash(stamp_, key)) return std::nullopt;
  std::vector<Source> now;
  const TracingReader tracing(files, now);
  for (const Source& source : saved->sources) {
    if (source.is_folder) std::ignore = tracing.list(source.path);
    if (!source.is_folder) std::ignore = tracing.read(source.path);
    if (now.back().fingerprint != source.fingerprint) return std::nullopt;
  }
  return std::move(saved->bytes);
}

void PartCache::keep(const std::string& name, std::uint64_t key, std::vector<Source> sources, std::string bytes) {
  made_.push_back(name);
  // A larger one could not be read again.
  if (static_cast<double>(bytes.size()) > file_limit_bytes / 2) return;
  unsaved_.push_back({file_of(name), write_part(SavedPart{hash(stamp_, key), std::move(sources), std::move(bytes)})});
}

void PartCache::save() const {
  write_files(folder_, unsaved_);
  for (const std::string& file : DiskReader().list(folder_).value_or(std::vector<std::string>())) {
    std::error_code ignored;
    if (file.ends_with(ending) && !asked_.contains(file))
      std::filesystem::remove(native_path(path_in(folder_, file)), ignored);
  }
}

}  // namespace underfoot
