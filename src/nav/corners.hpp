#pragma once

#include "nav/portals.hpp"

namespace underfoot {

/// Corners stand this far off the border, so no line between two of them grazes it.
inline constexpr double stand_off_m = 2 * seam_m;

/// A point at which a shortest path may turn.
struct Corner {
  Vec3 at{0};
  /// A taut path passes it within an angle of this unit vector or its reverse. The angle's cosine is 0 for any way.
  Vec2 axis{1, 0};
  double cosine = 0;

  [[nodiscard]] bool is_tangent(const Vec2& direction) const {
    const double along = glm::dot(direction, axis);
    return along * along >= cosine * cosine * length_squared(direction);
  }
  /// Whether a tangent leads along the axis or against it, or 0 if the corner has none or the tangent is too short to
  /// say.
  [[nodiscard]] std::int8_t side_of(const Vec2& tangent) const {
    const double along = cosine == 0 ? 0 : glm::dot(tangent, axis);
    return static_cast<std::int8_t>((along > 2 * stand_off_m ? 1 : 0) - (along < -2 * stand_off_m ? 1 : 0));
  }
};

/// A point just off each corner of the borders that juts into the ground. Some of them may be on no polygon.
std::vector<Corner> corners_of(std::vector<Border> borders, const AgentProfile& agent);

}  // namespace underfoot
