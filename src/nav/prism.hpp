#pragma once

#include "geometry/plan.hpp"

namespace underfoot {

/// A convex piece of ground, from above and by height, that has a cost or that an obstacle takes away.
struct Prism {
  /// Upright, and facing out.
  std::vector<Plane> sides;
  Rect bounds;
  /// Floors at other heights are not in it.
  Range floors_m;
  /// Infinite for an obstacle.
  double cost = infinity;

  /// The hull of the points from above, with `margin_m` round it. It has no sides if that has no area.
  static Prism round(std::span<const Vec3> points, double margin_m, const Range& floors_m, double cost);

  [[nodiscard]] bool is_obstacle() const { return cost == infinity; }
  /// Whether the point is within `slack_m` of being inside, from above.
  [[nodiscard]] bool is_over(const Vec3& point, double slack_m) const;
  /// Whether the line goes into it, or passes within `slack_m` over or under it.
  [[nodiscard]] bool meets(const Vec3& from, const Vec3& to, double slack_m) const;
};

}  // namespace underfoot
