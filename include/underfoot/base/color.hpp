#pragma once

#include <cstdint>

namespace underfoot {

/// sRGB, as pictures and colour pickers hold it.
struct Color {
  std::uint8_t red = 0;    ///< From 0 to 255.
  std::uint8_t green = 0;  ///< From 0 to 255.
  std::uint8_t blue = 0;   ///< From 0 to 255.

  bool operator==(const Color&) const = default;
};

}  // namespace underfoot
