#pragma once

#include <string>
#include <system_error>
#include <vector>

// Windows renames nothing that a program has open, so there these wait a second for a virus scanner or a sync client.
namespace underfoot {

[[noreturn]] void cannot_write(const std::string& path, const std::string& reason,
                               const std::string& remedy = "choose another folder, or make room");

/// Renames a file or a folder. A file that has the new name is replaced in one step.
std::error_code rename_path(const std::string& from, const std::string& to);

/// A file that has been written whole, and the path that it is to have.
struct Draft {
  std::string path;
  std::string destination;
};

/// Renames each draft over its destination, or throws `Error`. If one is held open or read-only, none is renamed.
void replace_files(const std::vector<Draft>& drafts);

}  // namespace underfoot
