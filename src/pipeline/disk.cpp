#include "underfoot/pipeline/disk.hpp"

#include <filesystem>
#include <fstream>

#include "formats/map_file.hpp"
#include "formats/spawners_file.hpp"
#include "formats/world_file.hpp"
#include "pipeline/folder_lock.hpp"
#include "pipeline/native_path.hpp"
#include "pipeline/replace_files.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

namespace fs = std::filesystem;

/// A file that its reader would refuse is not worth the memory.
double size_limit_of(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".json")) return json_limit_bytes;
  if (name.ends_with(".spawners")) return spawners_limit_bytes;
  return name.ends_with(".map") ? map_limit_bytes : file_limit_bytes;
}

/// Files under temporary names, which are removed unless they have been renamed. One that a killed run has left is
/// written over by the next.
class Drafts {
 public:
  Drafts() = default;
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    std::error_code ignored;
    for (const Draft& draft : drafts_) fs::remove(native_path(draft.path), ignored);
  }

  void write(const std::string& path, const std::string& bytes) {
    std::error_code ignored;
    if (fs::is_directory(native_path(path), ignored)) cannot_write(path, "a folder has that name");
    drafts_.push_back({path + ".underfoot.part", path});
    const fs::path draft = native_path(drafts_.back().path);
    fs::remove(draft, ignored);
    std::ofstream out(draft, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    if (!out) cannot_write(path, std::generic_category().message(errno));
  }

  void rename_all() const { replace_files(drafts_); }

 private:
  std::vector<Draft> drafts_;
};

}  // namespace

std::optional<std::string> DiskReader::read(const std::string& path) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native_path(path), error);
  if (error) return std::nullopt;
  in_file(path,
          [&] { require_at_most("", static_cast<double>(size), size_limit_of(path), "bytes", "use a smaller file"); });
  std::string bytes(size, '\0');
  std::ifstream in(native_path(path), std::ios::binary);
  if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return bytes;
}

std::optional<FileReader::Version> DiskReader::version(const std::string& path) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native_path(path), error);
  if (error) return std::nullopt;
  return Version{size,
                 static_cast<std::int64_t>(fs::last_write_time(native_path(path), error).time_since_epoch().count())};
}

std::optional<std::vector<std::string>> DiskReader::list(const std::string& folder) const {
  std::error_code error;
  const fs::directory_iterator entries(native_path(folder.empty() ? "." : folder), error);
  if (error) return std::nullopt;
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : entries) {
    if (!entry.is_directory(error)) names.push_back(text_of(entry.path().filename()));
  }
  return names;
}

void write_files(const std::string& folder, const std::vector<OutputFile>& files) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(native_path(folder), error);
  if (error) cannot_write(folder, error.message());
  // Two runs that write to one folder take turns, so it ends with all the files of one of them.
  const FolderLock lock(fs::weakly_canonical(fs::absolute(native_path(folder.empty() ? "." : folder), error), error) /
                        "files");
  Drafts drafts;
  for (const OutputFile& file : files) drafts.write(path_in(folder, file.name), file.bytes);
  drafts.rename_all();
}

void write_file(const std::string& path, std::string bytes) {
  const std::string plain = path_in("", path);
  std::vector<OutputFile> files;
  files.push_back({file_name_of(plain), std::move(bytes)});
  write_files(folder_of(plain), files);
}

void refuse_to_overwrite(const std::string& input, const std::string& output) {
  std::error_code ignored;
  if (!fs::equivalent(native_path(input), native_path(output), ignored)) return;
  throw Error({input, "", "the output would replace this input", "write to another folder"});
}

}  // namespace underfoot
