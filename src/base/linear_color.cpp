#include "base/linear_color.hpp"

#include <array>
#include <cmath>

namespace underfoot {

glm::vec4 linear(const Color& color) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (std::size_t level = 0; level < values.size(); ++level) {
      // C libraries differ in pow's last bit, which a double loses as it is rounded.
      const double share = static_cast<double>(level) / 255;
      values[level] = static_cast<float>(share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4));
    }
    return values;
  }();
  return {table[color.red], table[color.green], table[color.blue], 1};
}

}  // namespace underfoot
