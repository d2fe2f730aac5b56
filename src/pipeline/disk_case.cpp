#include <algorithm>

#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

/// On Windows and macOS any case opens a file, but a piece's id is its file's name. A link has another name altogether.
[[maybe_unused]] std::string with_stored_name(const std::string& path, const std::filesystem::path& name) {
  const std::string stored = folder_of(path) + text_of(name);
  return lower_case(stored) == lower_case(path) ? stored : path;
}

}  // namespace
}  // namespace underfoot

#ifdef _WIN32

#include <windows.h>

namespace underfoot {

std::string DiskReader::as_stored(const std::string& path) const {
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(native_path(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return path;
  FindClose(search);
  return with_stored_name(path, entry.cFileName);
}

}  // namespace underfoot

#else

#include <re2/re2.h>

namespace underfoot {
namespace {

namespace fs = std::filesystem;

/// The entries of `folders` that have `name` in any case, accented letters too.
std::vector<fs::path> entries_in(const std::vector<fs::path>& folders, const fs::path& name) {
  RE2::Options options(RE2::Quiet);
  options.set_literal(true);
  options.set_case_sensitive(false);
  const RE2 wanted(name.native(), options);
  std::vector<fs::path> found;
  std::error_code error;
  for (const fs::path& folder : folders) {
    if (fs::exists(folder / name, error)) found.push_back(folder / name);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
      const fs::path other = entry.path().filename();
      if (other != name && RE2::FullMatch(other.native(), wanted)) found.push_back(folder / other);
    }
  }
  return found;
}

}  // namespace

std::string DiskReader::as_stored(const std::string& path) const {
  std::error_code error;
  if (fs::exists(native_path(path), error)) {
#ifdef __APPLE__
    return with_stored_name(path, fs::canonical(native_path(path), error).filename());
#else
    return path;
#endif
  }
  // Git can check one folder of Windows out as two, so every way is followed.
  std::vector<fs::path> found{""};
  for (const fs::path& name : native_path(path)) {
    found = entries_in(found, name);
    // Ways that part can meet again, through ".." or a link.
    for (std::size_t index = found.size(); index-- > 1;) {
      const auto is_same = [&](const fs::path& earlier) { return fs::equivalent(earlier, found[index], error); };
      const auto at = found.begin() + static_cast<std::ptrdiff_t>(index);
      if (std::any_of(found.begin(), at, is_same)) found.erase(at);
    }
    if (found.empty()) return path;
  }
  if (found.size() == 1) return text_of(found[0]);
  std::ranges::sort(found);
  throw Error({path, "", "\"" + text_of(found[0]) + "\" and \"" + text_of(found[1]) + "\" differ only in letter case",
               "write the path as one of them has it"});
}

}  // namespace underfoot

#endif
