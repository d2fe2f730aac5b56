#include "pipeline/replace_files.hpp"

#include <system_error>

#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace underfoot {
namespace {

[[noreturn]] void cannot_replace(const Draft& draft, const std::string& reason) {
  throw Error({draft.destination, "", "cannot write here (" + reason + ")", "close any program that has it open"});
}

#ifdef _WIN32

/// In this form a path may pass 260 characters, whatever the system's settings.
std::wstring extended(const std::string& path) {
  const std::wstring whole = std::filesystem::absolute(native_path(path)).make_preferred();
  if (whole.starts_with(LR"(\\?\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

bool is_free(const std::string& path) {
  const HANDLE file = CreateFileW(extended(path).c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  return file != INVALID_HANDLE_VALUE ? CloseHandle(file) != 0 : GetLastError() != ERROR_SHARING_VIOLATION;
}

bool is_read_only(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(extended(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

#endif

}  // namespace

#ifdef _WIN32

void replace_files(const std::vector<Draft>& drafts) {
  int waits = 50;
  const auto insist = [&](const Draft& draft, const auto& succeeds) {
    while (!succeeds()) {
      if (--waits < 0) cannot_replace(draft, "another program has it open");
      Sleep(20);
    }
  };
  for (const Draft& draft : drafts) {
    if (is_read_only(draft.destination))
      throw Error({draft.destination, "", "the file is read-only", "check it out, or make it writable"});
    insist(draft, [&] { return is_free(draft.path) && is_free(draft.destination); });
  }
  for (const Draft& draft : drafts) {
    insist(draft, [&] {
      return MoveFileExW(extended(draft.path).c_str(), extended(draft.destination).c_str(), MOVEFILE_REPLACE_EXISTING);
    });
  }
}

#else

void replace_files(const std::vector<Draft>& drafts) {
  for (const Draft& draft : drafts) {
    std::error_code error;
    std::filesystem::rename(native_path(draft.path), native_path(draft.destination), error);
    if (error) cannot_replace(draft, error.message());
  }
}

#endif

}  // namespace underfoot
