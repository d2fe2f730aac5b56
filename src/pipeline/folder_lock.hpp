#pragma once

#include <filesystem>

namespace underfoot {

/// While it lives, any other thread or process that wants the same folder waits. The folder need not exist, and has no
/// link in its path. A process that is killed lets go.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
#ifdef _WIN32
  void* mutex_ = nullptr;
#else
  int descriptor_ = -1;
#endif
};

}  // namespace underfoot
