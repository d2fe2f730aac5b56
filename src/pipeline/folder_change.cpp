#include "pipeline/folder_change.hpp"

#include "pipeline/folder_swap.hpp"
#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const std::string& folder) {
  std::error_code ignored;
  const fs::path real =
      fs::weakly_canonical(fs::absolute(native_path(folder.empty() ? "." : folder), ignored), ignored);
  return real.has_filename() ? real : real.parent_path();
}

}  // namespace

FolderChange::FolderChange(std::string folder) : folder_(std::move(folder)), real_(real_path(folder_)), lock_(real_) {}

void FolderChange::write(const std::vector<OutputFile>& files) const {
  for (const OutputFile& file : files) {
    std::error_code ignored;
    if (!fs::is_directory(real_ / native_path(file.name), ignored)) continue;
    throw Error({path_in(folder_, file.name), "", "a folder has this name", "move it away"});
  }
  if (!write_by_swapping(real_, files)) write_files(folder_, files);
}

}  // namespace underfoot
