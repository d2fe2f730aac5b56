#include "underfoot/base/linear_color.hpp"

#include <array>
#include <cmath>

namespace underfoot {

glm::vec4 linear(const Color& color) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (std::size_t level = 0; level < values.size(); ++level) {
      const float share = static_cast<float>(level) / 255;
      values[level] = share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
    }
    return values;
  }();
  return {table[color.red], table[color.green], table[color.blue], 1};
}

}  // namespace underfoot
