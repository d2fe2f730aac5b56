#pragma once

#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// `u` and `v` are shares of the square whose first sample is at `column` and `row`. The gradient is by samples.
inline GroundPoint interpolate(const Grid<float>& heights_m, int column, int row, double u, double v) {
  // Each triangle is measured from its right-angled corner. Choosing it by arithmetic spares an unpredictable branch.
  const int far = static_cast<int>(u + v > 1);
  const double corner = heights_m.at(column + far, row + far);
  const double sign = 1 - 2 * far;
  const double rise_u = (heights_m.at(column + 1 - far, row + far) - corner) * sign;
  const double rise_v = (heights_m.at(column + far, row + 1 - far) - corner) * sign;
  return {corner + rise_u * (u - far) + rise_v * (v - far), Vec2(rise_u, rise_v)};
}

}  // namespace underfoot
