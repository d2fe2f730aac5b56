#include "pipeline/folder_lock.hpp"

#ifdef _WIN32

#include <windows.h>

namespace underfoot {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::wstring path = folder.generic_wstring();
  CharLowerW(path.data());
  mutex_ = CreateMutexW(nullptr, FALSE, (L"underfoot " + std::to_wstring(std::hash<std::wstring>()(path))).c_str());
  WaitForSingleObject(mutex_, INFINITE);
}

FolderLock::~FolderLock() {
  ReleaseMutex(mutex_);
  CloseHandle(mutex_);
}

}  // namespace underfoot

#else

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace underfoot {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  // The folder's own entry may be swapped, so the lock is on one above it.
  for (std::filesystem::path above = folder; descriptor_ < 0 && above.has_relative_path();) {
    above = above.parent_path();
    descriptor_ = open(above.c_str(), O_RDONLY | O_CLOEXEC);
  }
  flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace underfoot

#endif
