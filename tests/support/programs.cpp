#ifdef _WIN32
#include <windows.h>
#else
#include <sys/wait.h>
#endif

#include <cstdlib>

#include "formats/gltf.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::test {
namespace {

#ifdef _WIN32

/// Backslashes are doubled only before a quote.
std::string in_quotes(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    text.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

int status_of(const std::string& line, const std::filesystem::path& out, const std::filesystem::path& err) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const auto open = [&](const std::filesystem::path& path) {
    return CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, nullptr);
  };
  STARTUPINFOW startup{
      .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = open(out), .hStdError = open(err)};
  PROCESS_INFORMATION process{};
  DWORD status = 127;
  std::wstring wide = native_path(line).native();
  if (CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &process)) {
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
  }
  for (HANDLE handle : {startup.hStdOutput, startup.hStdError, process.hProcess, process.hThread}) CloseHandle(handle);
  return static_cast<int>(status);
}

#else

std::string in_quotes(const std::string& word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return text + "'";
}

int status_of(const std::string& line, const std::string& out, const std::string& err) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe, bugprone-command-processor)
  const int status = std::system((line + " >" + in_quotes(out) + " 2>" + in_quotes(err)).c_str());
  return WEXITSTATUS(status);
}

#endif

}  // namespace

Outcome run(const std::vector<std::string>& command) {
  const ScratchFolder scratch;
  std::string line;
  for (const std::string& word : command) line += in_quotes(word) + " ";
  return {status_of(line, scratch.native("out"), scratch.native("err")), scratch.read("out"), scratch.read("err")};
}

Outcome run_underfoot(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), UNDERFOOT_PROGRAM);
  return run(arguments);
}

std::string gltf_errors(const std::string& path) {
  if (is_windows) {
    const std::string error = error_of([&] { read_gltf(read_file(path), folder_of(path), DiskReader()); });
    return error == "no error" ? "" : error;
  }
  const Outcome outcome = run({in_project("scripts/lib/validate_gltf"), path});
  return outcome.status == 0 ? outcome.out : "failed: " + outcome.out + outcome.err;
}

}  // namespace underfoot::test
