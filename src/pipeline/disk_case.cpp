#include <algorithm>

#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

#ifdef _WIN32

#include <windows.h>

namespace underfoot {

// Any case opens the file, but a piece's id is its file's name.
std::string DiskReader::as_stored(const std::string& path) const {
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(native_path(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return path;
  FindClose(search);
  const std::string stored = folder_of(path) + text_of(entry.cFileName);
  return lower_case(stored) == lower_case(path) ? stored : path;
}

}  // namespace underfoot

#else

namespace underfoot {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` that has `name` in any case, or else one of just that name.
fs::path entry_in(const fs::path& folder, const fs::path& name, const std::string& whole) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lower_case(name.native());
  std::vector<std::string> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    if (std::string other = entry.path().filename(); lower_case(other) == wanted) found.push_back(std::move(other));
  }
  if (found.size() < 2) return folder / (found.empty() ? name.native() : found[0]);
  std::ranges::sort(found);
  throw Error({whole, "", "\"" + found[0] + "\" and \"" + found[1] + "\" differ only in letter case",
               "write the name as one of them has it"});
}

}  // namespace

std::string DiskReader::as_stored(const std::string& path) const {
  std::error_code error;
  if (fs::exists(native_path(path), error)) return path;
  fs::path stored;
  for (const fs::path& name : native_path(path)) stored = entry_in(stored, name, path);
  return fs::exists(stored, error) ? text_of(stored) : path;
}

}  // namespace underfoot

#endif
