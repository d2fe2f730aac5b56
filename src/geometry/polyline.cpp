#include "geometry/polyline.hpp"

namespace underfoot {

Polyline::Polyline(std::vector<Vec2> points) : points_(std::move(points)) {
  std::vector<Rect> bounds(points_.size() - 1);
  for (std::size_t edge = 0; edge < bounds.size(); ++edge) {
    bounds[edge].include(points_[edge]);
    bounds[edge].include(points_[edge + 1]);
  }
  edges_ = RectTree(bounds);
}

double Polyline::squared_distance_within(const Vec2& point, double reach_m) const {
  double nearest = infinity;
  edges_.for_each_touching(Rect::around(point, reach_m),
                           [&](std::size_t edge) { nearest = std::min(nearest, squared_distance_to(edge, point)); });
  return nearest;
}

double Polyline::crossing(std::size_t edge, double z) const {
  const Vec2& from = points_[edge];
  const Vec2& to = points_[edge + 1];
  return (from.y > z) == (to.y > z) ? not_a_number : from.x + (to.x - from.x) * ((z - from.y) / (to.y - from.y));
}

bool Polyline::encloses(const Vec2& point) const {
  bool inside = false;
  edges_.for_each_touching({point, {infinity, point.y}},
                           [&](std::size_t edge) { inside = inside != (crossing(edge, point.y) > point.x); });
  return inside;
}

}  // namespace underfoot
