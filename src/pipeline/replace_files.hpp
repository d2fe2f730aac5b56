#pragma once

#include <string>
#include <vector>

namespace underfoot {

/// A file that has been written whole, and the path that it is to have.
struct Draft {
  std::string path;
  std::string destination;
};

/// Renames each draft over its destination, which is never missing or half written.
/// Windows cannot replace a file that a program has open. There this waits a moment for a virus scanner or a sync
/// client to let go, and throws `Error` with nothing replaced if one of the files is still held.
void replace_files(const std::vector<Draft>& drafts);

}  // namespace underfoot
