#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// Flat and convex, counter-clockwise from its front.
using Polygon = std::vector<Vec3>;

/// Anything nearer to a plane than this lies in it. It absorbs the rounding in map files and in single precision.
inline constexpr double epsilon_m = 1e-4;

enum class Side : std::uint8_t { in_plane, front, back, both };

Side side_of(const Polygon& polygon, const Plane& plane, double thickness = epsilon_m);
/// Moves what is in front of `plane` out of `polygon`, and returns it (Sutherland and Hodgman, 1974).
/// A polygon that lies in the plane stays.
Polygon cut_off(Polygon& polygon, const Plane& plane, double thickness = epsilon_m);
/// The same, when the part in front is not wanted.
void clip(Polygon& polygon, const Plane& plane, double thickness = epsilon_m);
/// The part of `polygon` behind all the `planes`. If there is one, the rest is added to `outside` in convex pieces.
Polygon carve(const Polygon& polygon, std::span<const Plane> planes, std::vector<Polygon>& outside);

/// Joins polygons of one plane that share a whole edge, wherever the result is convex.
void merge_convex(std::vector<Polygon>& polygons);

/// Points to the front, and is as long as the polygon's area.
Vec3 area_vector(const Polygon& polygon);
Box bounds_of(std::span<const Vec3> points);
/// The mean of the corners.
Vec3 middle_of(std::span<const Vec3> points);

/// Calls `visit` with the two ends of each edge.
template <typename Visit>
void for_each_edge(const Polygon& polygon, const Visit& visit) {
  for (std::size_t to = 0, from = polygon.size() - 1; to < polygon.size(); from = to++) {
    visit(polygon[from], polygon[to]);
  }
}

}  // namespace underfoot
