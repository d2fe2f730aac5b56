#include "pipeline/replace_files.hpp"

#include "pipeline/native_path.hpp"
#include "underfoot/base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace underfoot {
namespace {

[[noreturn]] void cannot_replace(const Draft& draft, const std::string& reason) {
  cannot_write(draft.destination, reason, "close any program that has it open, and see that it is not read-only");
}

#ifdef _WIN32

/// In this form a path may pass 260 characters, whatever the system's settings.
std::wstring extended(const std::string& path) {
  // MinGW's own absolute() takes a server's name for a folder.
  const std::wstring given = native_path(path).native();
  std::wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  whole.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  if (whole.starts_with(LR"(\\?\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

bool is_refusal(DWORD error) { return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED; }

/// Returns why the last try failed, or 0.
DWORD insist(const auto& succeeds) {
  for (int waits = 0; !succeeds(); ++waits) {
    const DWORD error = GetLastError();
    if (!is_refusal(error) || waits == 50) return error;
    Sleep(20);
  }
  return 0;
}

void require_free(const Draft& draft) {
  for (const std::wstring& path : {extended(draft.path), extended(draft.destination)}) {
    // To ask for writing finds a file that is read-only.
    const DWORD error = insist([&] {
      const HANDLE file = CreateFileW(path.c_str(), DELETE | FILE_WRITE_DATA, 0, nullptr, OPEN_EXISTING, 0, nullptr);
      return file != INVALID_HANDLE_VALUE && CloseHandle(file) != 0;
    });
    if (is_refusal(error)) cannot_replace(draft, error == ERROR_ACCESS_DENIED ? "access is denied" : "it is in use");
  }
}

#endif

}  // namespace

void cannot_write(const std::string& path, const std::string& reason, const std::string& remedy) {
  throw Error({path, "", "cannot write here (" + reason + ")", remedy});
}

std::error_code rename_path(const std::string& from, const std::string& to) {
#ifdef _WIN32
  const std::wstring old_name = extended(from);
  const std::wstring new_name = extended(to);
  const DWORD error =
      insist([&] { return MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; });
  return {static_cast<int>(error), std::system_category()};
#else
  std::error_code error;
  std::filesystem::rename(native_path(from), native_path(to), error);
  return error;
#endif
}

void replace_files(const std::vector<Draft>& drafts) {
#ifdef _WIN32
  for (const Draft& draft : drafts) require_free(draft);
#endif
  for (const Draft& draft : drafts) {
    if (const std::error_code error = rename_path(draft.path, draft.destination))
      cannot_replace(draft, error.message());
  }
}

}  // namespace underfoot
