#include "typed_paths.hpp"

#include <map>

#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {

std::vector<std::string> as_on_disk(std::vector<std::string> paths) {
  std::map<std::string, std::vector<std::string*>> by_folder;
  for (std::string& path : paths) by_folder[folder_of(path)].push_back(&path);
  for (const auto& [folder, typed] : by_folder) {
    const std::vector<std::string> listed = DiskReader().list(folder).value_or(std::vector<std::string>{});
    const Names names("file", listed);
    for (std::string* path : typed) {
      if (const auto found = names.find(path->substr(folder.size()))) *path = folder + listed[*found];
    }
  }
  return paths;
}

}  // namespace underfoot::cli
