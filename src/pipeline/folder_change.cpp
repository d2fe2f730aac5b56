// A twin of the folder, made of hard links, gets the files and is swapped in. The folder itself then gets them too and
// is swapped back, so that a shell or an editor that has it open is not left in one that is gone.
#include "pipeline/folder_change.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>

#include "pipeline/native_path.hpp"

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

  const fs::path path;

 private:
  void remove() const {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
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
  const Twin twin(real_);
  std::error_code error;
  if (!fs::exists(real_, error) && fs::create_directories(twin.path, error)) {
    write_files(text_of(twin.path), files);
    fs::rename(twin.path, real_, error);
    if (!error) return;
  } else if (fs::is_directory(real_, error) && access(real_.c_str(), W_OK) == 0) {
    using enum fs::copy_options;
    fs::copy(real_, twin.path, recursive | create_hard_links | copy_symlinks, error);
    if (!error) write_files(text_of(twin.path), files);
    if (!error && swap_folders(twin.path, real_)) {
      // The change is made. If the folder cannot follow, its twin simply stays in its place.
      for (auto file = files.begin(); file != files.end() && !error; ++file) {
        const fs::path name = native_path(file->name);
        fs::remove(twin.path / name, error);
        fs::create_hard_link(real_ / name, twin.path / name, error);
      }
      if (!error) swap_folders(twin.path, real_);
      return;
    }
  }
  write_files(folder_, files);
}

}  // namespace underfoot
