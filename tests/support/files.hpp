#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "pipeline/native_path.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot::test {

/// Under Wine there is no shell, no git and no validator.
#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

struct MemoryFiles final : FileReader {
  std::map<std::string, std::string> files;

  MemoryFiles(std::initializer_list<std::pair<const std::string, std::string>> given = {}) : files(given) {}
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override;
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override;
};

/// An empty folder that goes when the test ends. Its name has spaces, an accent and a letter from outside Latin-1.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string operator/(const std::string& name) const { return text_of(native(name)); }
  /// For `std::filesystem`, which on Windows does not take a string for UTF-8.
  [[nodiscard]] std::filesystem::path native(const std::string& name) const { return path_ / native_path(name); }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

Outcome run(const std::vector<std::string>& command);
Outcome run_underfoot(std::vector<std::string> arguments);
/// The errors that Khronos's validator finds, one to a line. On Windows, those that our own reader finds.
std::string gltf_errors(const std::string& path);

std::string read_file(const std::string& path);
std::string in_project(const std::string& path);
/// Other people's files, which lie beside the checkout if they are there at all.
std::string in_shared(const std::string& path);
bool has_shared();

/// Grey, of 8 or 16 bits.
std::string png_of(const Grid<int>& samples, int bits);
/// With one channel, `Y`.
std::string exr_of(Grid<float> samples);

}  // namespace underfoot::test
