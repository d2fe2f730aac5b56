#include "geometry/plan.hpp"

#include "base/hash.hpp"

namespace underfoot {

Plane where_under(const Plane& low, const Plane& high) {
  const Vec3 gradient = level(high.normal) / high.normal.y - level(low.normal) / low.normal.y;
  const double scale = std::max(1.0, glm::length(gradient));
  return {gradient / scale, (high.offset / high.normal.y - low.offset / low.normal.y) / scale};
}

void add_sides(const Polygon& polygon, std::vector<Plane>& planes) {
  const double winding = area_vector(polygon).y < 0 ? -1 : 1;
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
    const double length = plan_distance(from, to);
    // The direction of a tiny edge is mostly rounding.
    if (length > epsilon_m / 10) planes.push_back(Plane::through(from, right_of(to - from) * (winding / length)));
  });
}

double share_nearest(const Vec3& from, const Vec3& to, const Vec3& point) {
  const Vec2 along = flatten(to - from);
  const double squared = length_squared(along);
  return squared > 0 ? std::clamp(glm::dot(flatten(point - from), along) / squared, 0.0, 1.0) : 0;
}

Vec3 nearest_in_plan(const Polygon& polygon, const Plane& floor, const Vec3& point) {
  Vec3 nearest = dropped_on(floor, point);
  double least = infinity;
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
    if (turn(flatten(to - from), flatten(point - from)) >= 0) return;
    const Vec3 on_edge = glm::mix(from, to, share_nearest(from, to, point));
    const double squared = length_squared(flatten(on_edge - point));
    if (squared < least) nearest = on_edge;
    least = std::min(least, squared);
  });
  return nearest;
}

void keep_behind(Range& shares, const Vec3& from, const Vec3& to, const Plane& plane) {
  const double start = plane.distance_to(from);
  const double end = plane.distance_to(to);
  if (start > 0 && end > 0) {
    shares = {1, 0};
  } else if (start > 0) {
    shares.low = std::max(shares.low, start / (start - end));
  } else if (end > 0) {
    shares.high = std::min(shares.high, start / (start - end));
  }
}

Range shares_over(const Polygon& polygon, const Vec3& from, const Vec3& to) {
  Range shares{0, 1};
  for_each_edge(polygon, [&](const Vec3& a, const Vec3& b) {
    keep_behind(shares, from, to, Plane::through(a, right_of(b - a)));
  });
  return shares;
}

double plan_width(const Polygon& polygon) {
  double perimeter = 0;
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) { perimeter += plan_distance(from, to); });
  return perimeter > 0 ? 4 * std::abs(area_vector(polygon).y) / perimeter : 0;
}

std::uint64_t key_of(const Plane& plane) {
  const auto step = [](double value) { return floor_to_int(value + 0.37); };
  return hash(hash(0, step(plane.normal.x * 0x1p26), step(plane.normal.z * 0x1p26)), step(plane.normal.y * 0x1p26),
              step(plane.offset * 0x1p16));
}

}  // namespace underfoot
