#include "grammar.hpp"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <filesystem>
#include <vector>

// A shell on Windows leaves `*.piece.json` to the program. This has MinGW's run-time expand it, as wsetargv.obj has
// MSVC's.
extern "C" {
int _dowildcard = -1;
}

// Only the wide arguments hold every letter.
int wmain(int argc, wchar_t** argv) {
  const std::vector<std::filesystem::path> wide(argv, argv + argc);
  std::vector<std::u8string> texts;
  std::vector<const char*> arguments;
  texts.reserve(wide.size());
  for (const auto& one : wide)
    arguments.push_back(reinterpret_cast<const char*>(texts.emplace_back(one.u8string()).c_str()));
  // Output has the same bytes as on Linux.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  const int status = underfoot::cli::run(argc, arguments.data());
  SetConsoleOutputCP(code_page);
  return status;
}

#else

int main(int argc, char** argv) { return underfoot::cli::run(argc, argv); }

#endif
