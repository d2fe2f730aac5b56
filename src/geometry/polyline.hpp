#pragma once

#include <vector>

#include "geometry/rect_tree.hpp"

namespace underfoot {

/// A line of straight edges on the ground plane, which finds those near a point quickly.
class Polyline {
 public:
  Polyline() = default;
  /// It is an outline if its last point is its first.
  explicit Polyline(std::vector<Vec2> points);

  [[nodiscard]] const std::vector<Vec2>& points() const { return points_; }
  /// Edge n runs from point n.
  [[nodiscard]] const RectTree& edges() const { return edges_; }

  [[nodiscard]] double squared_distance_to(std::size_t edge, const Vec2& point) const {
    const Vec2 along = points_[edge + 1] - points_[edge];
    const double length = length_squared(along);
    const double share = length > 0 ? std::clamp(glm::dot(point - points_[edge], along) / length, 0.0, 1.0) : 0;
    return length_squared(points_[edge] + along * share - point);
  }
  /// The square of the distance to it. Infinite, or at least over the square of `reach_m`, if it is further than that.
  [[nodiscard]] double squared_distance_within(const Vec2& point, double reach_m) const;
  /// Where the edge crosses the line along x at `z`. Not a number if it does not.
  [[nodiscard]] double crossing(std::size_t edge, double z) const;
  /// For an outline.
  [[nodiscard]] bool encloses(const Vec2& point) const;

 private:
  std::vector<Vec2> points_;
  RectTree edges_;
};

}  // namespace underfoot
