#include "base/noise.hpp"
#include "stand_ins.hpp"

namespace underfoot::examples {

std::string hills_r16() {
  constexpr int half = 256;
  std::string bytes;
  for (int row = -half; row <= half; ++row) {
    for (int column = -half; column <= half; ++column) {
      const Vec2 point = Vec2(column, row) / static_cast<double>(half);
      const double outward = glm::smoothstep(0.08, 0.95, glm::length(point));
      const double ridges = 1 - 2 * std::abs(noise(1, point * 1.7, 5) - 0.5);
      const double height =
          0.2 * noise(2, point * 2.5, 4) + 0.78 * outward * ridges * ridges * noise(3, point, 2) * 1.4;
      const auto sample = static_cast<std::uint16_t>(std::clamp(height, 0.0, 1.0) * 65535);
      bytes += static_cast<char>(sample & 0xffU);
      bytes += static_cast<char>(sample >> 8U);
    }
  }
  return bytes;
}

}  // namespace underfoot::examples
