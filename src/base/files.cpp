#include "underfoot/base/files.hpp"

#include <algorithm>

namespace underfoot {

std::string path_in(std::string_view folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (folder.empty() || name.starts_with('/') || name.find(":/") != std::string::npos) return name;
  return std::string(folder) + (folder.ends_with('/') ? "" : "/") + name;
}

std::string folder_of(std::string_view path) {
  const std::size_t slash = path.find_last_of("/\\");
  return slash == std::string_view::npos ? "" : std::string(path.substr(0, slash + 1));
}

}  // namespace underfoot
