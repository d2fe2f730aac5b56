#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/folder_lock.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {

/// Writes several files into a folder as one step. While it lives, any other change of that folder waits.
class FolderChange {
 public:
  explicit FolderChange(std::string folder);

  /// Whenever the process is killed, the folder has all of the files or none, on a file system that can swap two
  /// folders. On any other, and on Windows, each file is still whole, and they arrive in order. Throws an Error if it
  /// cannot write.
  void write(const std::vector<OutputFile>& files) const;

 private:
  std::string folder_;
  /// With no link in it.
  std::filesystem::path real_;
  FolderLock lock_;
};

}  // namespace underfoot
