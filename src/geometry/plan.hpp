#pragma once

#include <optional>

#include "geometry/polygon.hpp"

// Geometry as seen from above.
namespace underfoot {

/// Edges nearer than this meet, and heights nearer than this are the same.
inline constexpr double seam_m = 5 * epsilon_m;
inline constexpr Vec3 upward{0, 1, 0};

inline Vec3 level(const Vec3& vector) { return {vector.x, 0, vector.z}; }
/// Positive if `b` points to the left of `a`.
inline double turn(const Vec2& a, const Vec2& b) { return a.y * b.x - a.x * b.y; }
/// Outward, for an edge of a polygon that is counter-clockwise from above.
inline Vec3 right_of(const Vec3& direction) { return {-direction.z, 0, direction.x}; }
inline Vec3 left_of(const Vec3& direction) { return -right_of(direction); }
inline double plan_distance(const Vec3& a, const Vec3& b) { return glm::distance(flatten(a), flatten(b)); }

inline double height_at(const Plane& plane, const Vec3& point) {
  return (plane.offset - plane.normal.x * point.x - plane.normal.z * point.z) / plane.normal.y;
}
inline Vec3 dropped_on(const Plane& plane, const Vec3& point) { return {point.x, height_at(plane, point), point.z}; }
inline Plane raised(const Plane& plane, double rise) { return {plane.normal, plane.offset + rise * plane.normal.y}; }
/// The rise per metre.
inline double gradient_of(const Plane& plane) { return glm::length(flatten(plane.normal)) / std::abs(plane.normal.y); }
/// `box`, reaching `below` further down and `above` further up.
inline Box stretched(const Box& box, double below, double above) {
  return {{box.min.x, box.min.y - below, box.min.z}, {box.max.x, box.max.y + above, box.max.z}};
}
inline Rect plan_of(const Box& box) { return {flatten(box.min), flatten(box.max)}; }
/// Counter-clockwise from above.
inline Polygon level_polygon(const Rect& rect, double y) {
  return {{rect.min.x, y, rect.min.y},
          {rect.min.x, y, rect.max.y},
          {rect.max.x, y, rect.max.y},
          {rect.max.x, y, rect.min.y}};
}
inline Box widened(const Box& box, double margin) {
  return {box.min - Vec3(margin, 0, margin), box.max + Vec3(margin, 0, margin)};
}

/// An upright plane with behind it the points at which `low` is under `high`. Its distances are heights where the two
/// are nearly parallel, and lengths in plan where they are not, so that one tolerance serves both.
Plane where_under(const Plane& low, const Plane& high);
/// Adds the upright planes through the edges of a polygon, facing out whichever way it winds.
void add_sides(const Polygon& polygon, std::vector<Plane>& planes);
/// The point of a polygon that is nearest in plan. Inside it, that is `point` at the polygon's `floor`.
Vec3 nearest_in_plan(const Polygon& polygon, const Plane& floor, const Vec3& point);
/// The share of the way from `from` to `to` that is nearest to `point` in plan.
double share_nearest(const Vec3& from, const Vec3& to, const Vec3& point);
/// Narrows `shares` of the way from `from` to `to` to those behind `plane`.
void keep_behind(Range& shares, const Vec3& from, const Vec3& to, const Plane& plane);
/// The shares of the way from `from` to `to` that are over a polygon. `low` passes `high` if there are none.
Range shares_over(const Polygon& polygon, const Vec3& from, const Vec3& to);
/// About the least width in plan.
double plan_width(const Polygon& polygon);
/// Equal for planes that differ only by rounding, as a rule.
std::uint64_t key_of(const Plane& plane);

}  // namespace underfoot
