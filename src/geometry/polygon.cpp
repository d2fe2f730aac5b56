#include "geometry/polygon.hpp"

#include <array>

namespace underfoot {
namespace {

/// Corners on the stack, so that most cuts allocate nothing. MinGW frees a `thread_local` before it destroys it.
class Corners {
 public:
  [[nodiscard]] std::span<const Vec3> points() const {
    return more_.empty() ? std::span(room_.data(), count_) : std::span(more_);
  }

  void push_back(const Vec3& point) {
    if (count_ < room_.size()) {
      room_[count_++] = point;
      return;
    }
    if (more_.empty()) more_.assign(room_.begin(), room_.end());
    more_.push_back(point);
  }

  void clear() {
    count_ = 0;
    more_.clear();
  }

 private:
  std::array<Vec3, 32> room_;
  std::size_t count_ = 0;
  Polygon more_;  ///< All of them, once they overflow.
};

Side side_of_corners(std::span<const Vec3> corners, const Plane& plane, double thickness) {
  unsigned sides = 0;
  for (const Vec3& corner : corners) {
    const double distance = plane.distance_to(corner);
    sides |= (distance > thickness ? 1U : 0U) | (distance < -thickness ? 2U : 0U);
  }
  return static_cast<Side>(sides);
}

/// For a polygon that is on both sides. Corners within `thickness` go to both parts.
void split(std::span<const Vec3> polygon, const Plane& plane, double thickness, Corners& back, Polygon* front) {
  if (front != nullptr) front->reserve(polygon.size() + 1);
  const auto add = [&](const Vec3& point, double distance) {
    if (distance <= thickness) back.push_back(point);
    if (distance >= -thickness && front != nullptr) front->push_back(point);
  };
  const Vec3* from = &polygon.back();
  double start = plane.distance_to(*from);
  for (const Vec3& to : polygon) {
    const double end = plane.distance_to(to);
    if (std::min(start, end) < -thickness && std::max(start, end) > thickness) {
      add(*from + (to - *from) * (start / (start - end)), 0);
    }
    add(to, end);
    from = &to;
    start = end;
  }
}

void split(Polygon& polygon, const Plane& plane, double thickness, Polygon* front) {
  Corners back;
  split(polygon, plane, thickness, back, front);
  polygon.assign(back.points().begin(), back.points().end());
}

}  // namespace

Side side_of(const Polygon& polygon, const Plane& plane, double thickness) {
  return side_of_corners(polygon, plane, thickness);
}

Polygon cut_off(Polygon& polygon, const Plane& plane, double thickness) {
  Polygon front;
  const Side side = side_of(polygon, plane, thickness);
  if (side == Side::front) front.swap(polygon);
  if (side == Side::both) split(polygon, plane, thickness, &front);
  return front;
}

void clip(Polygon& polygon, const Plane& plane, double thickness) {
  const Side side = side_of(polygon, plane, thickness);
  if (side == Side::front) polygon.clear();
  if (side == Side::both) split(polygon, plane, thickness, nullptr);
}

Polygon carve(const Polygon& polygon, std::span<const Plane> planes, std::vector<Polygon>& outside) {
  if (std::ranges::any_of(planes, [&](const Plane& plane) { return side_of(polygon, plane) == Side::front; }))
    return {};
  std::array<Corners, 2> kept;
  std::size_t cuts = 0;
  std::span<const Vec3> inside = polygon;
  for (const Plane& plane : planes) {
    const Side side = side_of_corners(inside, plane, epsilon_m);
    if (side == Side::front || inside.empty()) return {};
    if (side != Side::both) continue;
    Corners& back = kept[cuts++ % 2];
    back.clear();
    split(inside, plane, epsilon_m, back, nullptr);
    inside = back.points();
  }
  // A plane that does not border the inside would only make more pieces.
  const auto borders = [&](const Plane& plane) {
    return std::ranges::count_if(inside,
                                 [&](const Vec3& corner) { return plane.distance_to(corner) > -2 * epsilon_m; }) > 1;
  };
  Polygon rest;
  rest.reserve(polygon.size() + 3);
  rest = polygon;
  for (const Plane& plane : planes) {
    if (!borders(plane)) continue;
    Polygon piece = cut_off(rest, plane);
    if (!piece.empty()) outside.push_back(std::move(piece));
  }
  // Only a speck can vanish here, and then `outside` has all of the polygon.
  if (rest.empty()) rest.assign(inside.begin(), inside.end());
  return rest;
}

Vec3 area_vector(const Polygon& polygon) {
  Vec3 sum(0);
  for (std::size_t index = 2; index < polygon.size(); ++index) {
    sum += glm::cross(polygon[index - 1] - polygon[0], polygon[index] - polygon[0]);
  }
  return sum / 2.0;
}

Box bounds_of(std::span<const Vec3> points) {
  Box bounds;
  for (const Vec3& point : points) bounds.include(point);
  return bounds;
}

Vec3 middle_of(std::span<const Vec3> points) {
  Vec3 sum(0);
  for (const Vec3& point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

}  // namespace underfoot
