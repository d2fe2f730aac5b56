#include "underfoot/geometry/polygon.hpp"

namespace underfoot {
namespace {

/// For a polygon that is on both sides. Corners within `thickness` go to both parts.
void split(Polygon& polygon, const Plane& plane, double thickness, Polygon* front) {
  // Most cuts then allocate nothing.
  thread_local Polygon back;
  back.clear();
  if (front != nullptr) front->reserve(polygon.size() + 1);
  const auto add = [&](const Vec3& point, double distance) {
    if (distance <= thickness) back.push_back(point);
    if (distance >= -thickness && front != nullptr) front->push_back(point);
  };
  double start = plane.distance_to(polygon.back());
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
    const double end = plane.distance_to(to);
    if (std::min(start, end) < -thickness && std::max(start, end) > thickness) {
      add(from + (to - from) * (start / (start - end)), 0);
    }
    add(to, end);
    start = end;
  });
  polygon = back;
}

}  // namespace

Side side_of(const Polygon& polygon, const Plane& plane, double thickness) {
  unsigned sides = 0;
  for (const Vec3& corner : polygon) {
    const double distance = plane.distance_to(corner);
    sides |= (distance > thickness ? 1U : 0U) | (distance < -thickness ? 2U : 0U);
  }
  return static_cast<Side>(sides);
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
  thread_local Polygon inside;
  inside = polygon;
  for (const Plane& plane : planes) {
    clip(inside, plane);
    if (inside.empty()) return {};
  }
  // A plane that does not border the inside would only make more pieces.
  const auto borders = [&](const Plane& plane) {
    return std::ranges::count_if(inside, [&](const Vec3& corner) { return plane.distance_to(corner) > -2 * hair_m; }) >
           1;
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
  if (rest.empty()) rest = inside;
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
