#pragma once

#include <filesystem>
#include <string>

namespace underfoot {

// Between our paths, which are UTF-8, and the system's.

inline std::filesystem::path native_path(const std::string& path) { return std::u8string(path.begin(), path.end()); }

inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace underfoot
