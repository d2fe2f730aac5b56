#pragma once

#include "nav/locator.hpp"

namespace underfoot {

/// A point at which a shortest path may turn.
struct Corner {
  NavPoint spot;
  /// A taut path passes it within an angle of this unit vector or its reverse. The angle's cosine is 0 for any way.
  Vec2 axis{1, 0};
  double cosine = 0;

  [[nodiscard]] bool is_tangent(const Vec2& direction) const {
    const double along = glm::dot(direction, axis);
    return along * along >= cosine * cosine * length_squared(direction);
  }
};

/// The two ends of each link, in order, and then a point just off each corner that juts into the polygons.
std::vector<Corner> corners_of(const NavMesh& mesh, const Locator& locator);
/// Adds those that would jut in if a gate were shut.
void add_gate_corners(const NavMesh& mesh, const Locator& locator, std::vector<Corner>& corners);

}  // namespace underfoot
