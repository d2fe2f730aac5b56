#pragma once

#include <array>
#include <functional>

#include "geometry/polygon.hpp"

namespace underfoot {

/// A stretch along which two polygons meet in plan.
struct Seam {
  std::array<std::uint32_t, 2> polygons{};
  /// On each, the corner at which the edge ends.
  std::array<std::uint32_t, 2> edges{};
  /// On each, the stretch's two ends, in the first's direction.
  std::array<std::array<Vec3, 2>, 2> ends{};
};

/// Visits each seam between polygons whose `boxes` touch, in an order that depends only on the input.
void for_each_seam(const std::function<const Polygon&(std::size_t)>& polygon_at, std::span<const Box> boxes,
                   const std::function<void(const Seam&)>& visit);

}  // namespace underfoot
