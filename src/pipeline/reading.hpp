#pragma once

#include <set>
#include <string>

#include "underfoot/base/error.hpp"
#include "underfoot/base/files.hpp"

namespace underfoot {

/// Notes the files that pass through it. For one thread.
class NotingReader final : public FileReader {
 public:
  NotingReader(const FileReader& files, std::set<std::string>& paths) : files_(&files), paths_(&paths) {}

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
    paths_->insert(path);
    return files_->read(path);
  }
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override {
    return files_->list(folder);
  }
  [[nodiscard]] std::string as_stored(const std::string& path) const override { return files_->as_stored(path); }

 private:
  const FileReader* files_;
  std::set<std::string>* paths_;
};

/// The file or folder that a file in `folder` means by `name`.
inline std::string path_named(const std::string& folder, const std::string& name, const FileReader& files) {
  return files.as_stored(path_in(folder, name));
}

/// What to do about a `path` that leads nowhere.
inline std::string remedy_for(const std::string& path, const std::string& usual) {
  const bool has_escape = path.find_first_of("\b\f\n\r\t") != std::string::npos;
  return has_escape ? R"(write / in a path, since JSON reads \t, \n, \r, \b and \f as control characters)" : usual;
}

/// Throws an Error that calls the file `what`, if it cannot be read.
inline std::string read_whole(const std::string& path, const FileReader& files, const std::string& what,
                              const std::string& remedy = "check the path") {
  std::optional<std::string> bytes = files.read(path);
  if (!bytes) throw Error({path, "", "the " + what + " is missing or cannot be read", remedy_for(path, remedy)});
  return std::move(*bytes);
}

/// Runs `work` on the file at `path`, and reports its faults at the `key` of the world file that names it.
template <typename Work>
auto in_part(const std::string& key, const std::string& path, const Work& work) {
  try {
    return in_file(path, work);
  } catch (const Error& error) {
    const Fault& fault = error.fault();
    throw Error(key, Fault{fault.file, fault.place, fault.problem}.text(), fault.remedy);
  }
}

}  // namespace underfoot
