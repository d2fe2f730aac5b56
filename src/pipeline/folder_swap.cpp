// A twin of the folder, made of hard links, gets the files and is swapped in. The folder itself then gets them too and
// is swapped back, so that a shell or an editor that has it open is not left in one that is gone.
#include "pipeline/folder_swap.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <map>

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

bool write_by_swapping(const fs::path& folder, const std::vector<OutputFile>& files) {
  Twin twin(folder);
  std::error_code error;
  if (!fs::exists(folder, error) && fs::create_directories(twin.path, error)) {
    write_files(text_of(twin.path), files);
    fs::rename(twin.path, folder, error);
    return !error;
  }
  if (fs::is_directory(folder, error) && access(folder.c_str(), W_OK) == 0) {
    using enum fs::copy_options;
    fs::copy(folder, twin.path, recursive | create_hard_links | copy_symlinks, error);
    if (!error) write_files(text_of(twin.path), files);
    twin.take_stock();
    if (!error && swap_folders(twin.path, folder)) {
      // The change is made. If the folder cannot follow, its twin simply stays in its place.
      for (auto file = files.begin(); file != files.end() && !error; ++file) {
        const fs::path name = native_path(file->name);
        fs::remove(twin.path / name, error);
        fs::create_hard_link(folder / name, twin.path / name, error);
      }
      if (!error && swap_folders(twin.path, folder)) twin.hand_over_to(folder);
      return true;
    }
  }
  return false;
}

}  // namespace underfoot

#else

bool underfoot::write_by_swapping(const std::filesystem::path&, const std::vector<OutputFile>&) { return false; }

#endif
