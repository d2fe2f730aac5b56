#include "base/linear_color.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace underfoot {
namespace {

std::array<float, 256> linear_levels() {
  std::array<float, 256> values{};
  for (std::size_t level = 0; level < values.size(); ++level) {
    // C libraries differ in pow's last bit, which a double loses as it is rounded.
    const double share = static_cast<double>(level) / 255;
    values[level] = static_cast<float>(share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4));
  }
  return values;
}

const std::array<float, 256>& levels() {
  static const std::array<float, 256> table = linear_levels();
  return table;
}

std::uint8_t level_of(float light) {
  const auto above = std::lower_bound(levels().begin() + 1, levels().end() - 1, light);
  return static_cast<std::uint8_t>(above - levels().begin() - (*above - light > light - *(above - 1) ? 1 : 0));
}

}  // namespace

glm::vec4 linear(const Color& color) {
  const std::array<float, 256>& table = levels();
  return {table[color.red], table[color.green], table[color.blue], 1};
}

Color from_linear(const glm::vec3& light) { return {level_of(light.x), level_of(light.y), level_of(light.z)}; }

}  // namespace underfoot
