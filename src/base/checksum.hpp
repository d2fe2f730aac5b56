#pragma once

#include <string_view>

#include "base/hash.hpp"

namespace underfoot {

/// A quick hash of a whole file, which finds accidents and not forgeries. Zeros at the very end may not change it.
inline std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    std::uint64_t word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), sizeof word, at);
    sum = hash(sum, word);
  }
  return sum;
}

}  // namespace underfoot
