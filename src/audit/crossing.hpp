#pragma once

#include <algorithm>

#include "geometry/plan.hpp"

namespace underfoot {

/// The shares of the way from `from` to `to` that are in the box. `low` passes `high` if there are none.
inline Range shares_in(const Box& box, const Vec3& from, const Vec3& to) {
  Range inside{0, 1};
  for (int side = 0; side < 6; ++side) {
    Vec3 normal(0);
    normal[side / 2] = side % 2 == 0 ? 1 : -1;
    keep_behind(inside, from, to, Plane::through(side % 2 == 0 ? box.max : box.min, normal));
  }
  return inside;
}

inline bool passes_through(std::span<const Vec3> way, const Box& box) {
  return std::ranges::adjacent_find(way, [&](const Vec3& from, const Vec3& to) {
           const Range inside = shares_in(box, from, to);
           return inside.low <= inside.high;
         }) != way.end();
}

}  // namespace underfoot
