#pragma once

#include "nav/walls.hpp"

namespace underfoot {

/// A convex region in plan, as upright planes that face out.
struct Margin {
  std::vector<Plane> planes;
  Box bounds;
};

/// Regions that hold all within `radius` of the fences on their right. They are exact along a fence, and go round its
/// ends with a side for each 22.5°, which stands out by at most 2% of the radius.
std::vector<Margin> margins_of(std::span<const Fence> fences, double radius);
/// The same for all within `radius` of the points' convex hull. One side faces `facing`.
Margin margin_round(std::span<const Vec3> points, const Vec3& facing, double radius);

/// Takes the margins out of `polygon`, and adds what is left to `pieces`.
void subtract(Polygon polygon, std::span<const Margin> margins, std::vector<Polygon>& pieces);

}  // namespace underfoot
