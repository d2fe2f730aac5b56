// A twin of the folder, made of hard links, gets the files and is swapped in. The folder itself then gets them too and
// is swapped back, so that a shell or an editor that has it open is not left in one that is gone.
#include "pipeline/folder_change.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

namespace fs = std::filesystem;

bool swap_folders(const fs::path& one, const fs::path& other) {
  return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
}

/// Removes its folder when it goes, and first any that a killed process has left.
class Twin {
 public:
  explicit Twin(const fs::path& folder) : path(folder.parent_path() / ("." + text_of(folder.filename()) + ".twin")) {
    remove();
  }
  Twin(const Twin&) = delete;
  Twin& operator=(const Twin&) = delete;
  ~Twin() { remove(); }

  /// Notes what it holds now.
  void take_stock() {
    for_each_file([&](const fs::path& name, ino_t identity) { stock_[name] = identity; });
  }

  /// Moves into `folder` what other programs have saved here since.
  void hand_over_to(const fs::path& folder) {
    for_each_file([&](const fs::path& name, ino_t identity) {
      if (stock_[name] == identity) return;
      std::error_code ignored;
      fs::create_directories((folder / name).parent_path(), ignored);
      fs::rename(path / name, folder / name, ignored);
    });
  }

  const fs::path path;

 private:
  template <typename Visit>
  void for_each_file(const Visit& visit) const {
    std::error_code error;
    for (fs::recursive_directory_iterator at(path, error), end; at != end; at.increment(error)) {
      struct stat status{};
      if (lstat(at->path().c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
      visit(at->path().lexically_relative(path), status.st_ino);
    }
  }

  void remove() const {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::map<fs::path, ino_t> stock_;
};

}  // namespace

FolderChange::FolderChange(std::string folder) : folder_(std::move(folder)) {
  std::error_code error;
  real_ = fs::weakly_canonical(fs::absolute(native_path(folder_.empty() ? "." : folder_), error), error);
  if (!real_.has_filename()) real_ = real_.parent_path();
  // The folder's own entry is swapped, so the lock is on one above it.
  for (fs::path above = real_; lock_ < 0 && above.has_relative_path();) {
    above = above.parent_path();
    lock_ = open(above.c_str(), O_RDONLY | O_CLOEXEC);
  }
  flock(lock_, LOCK_EX);
}

FolderChange::~FolderChange() { close(lock_); }

void FolderChange::write(const std::vector<OutputFile>& files) const {
  Twin twin(real_);
  for (const OutputFile& file : files) {
    std::error_code ignored;
    if (!fs::is_directory(real_ / native_path(file.name), ignored)) continue;
    throw Error({path_in(folder_, file.name), "", "a folder has this name", "move it away"});
  }
  std::error_code error;
  if (!fs::exists(real_, error) && fs::create_directories(twin.path, error)) {
    write_files(text_of(twin.path), files);
    fs::rename(twin.path, real_, error);
    if (!error) return;
  } else if (fs::is_directory(real_, error) && access(real_.c_str(), W_OK) == 0) {
    using enum fs::copy_options;
    fs::copy(real_, twin.path, recursive | create_hard_links | copy_symlinks, error);
    if (!error) write_files(text_of(twin.path), files);
    twin.take_stock();
    if (!error && swap_folders(twin.path, real_)) {
      // The change is made. If the folder cannot follow, its twin simply stays in its place.
      for (auto file = files.begin(); file != files.end() && !error; ++file) {
        const fs::path name = native_path(file->name);
        fs::remove(twin.path / name, error);
        fs::create_hard_link(real_ / name, twin.path / name, error);
      }
      if (!error && swap_folders(twin.path, real_)) twin.hand_over_to(real_);
      return;
    }
  }
  write_files(folder_, files);
}

}  // namespace underfoot
