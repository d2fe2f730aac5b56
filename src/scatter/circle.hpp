#pragma once

#include "underfoot/base/math.hpp"

namespace underfoot {

struct Circle {
  Vec2 centre{0};
  double radius = 0;

  [[nodiscard]] Rect bounds() const { return Rect::around(centre, radius); }
  /// Negative where they overlap.
  [[nodiscard]] double gap_to(const Circle& other) const {
    return glm::distance(centre, other.centre) - radius - other.radius;
  }
};

}  // namespace underfoot
