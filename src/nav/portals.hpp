#pragma once

#include "geometry/plan.hpp"
#include "nav/footing.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

Box bounds_of(const NavPolygon& poly);

/// Joins polygons wherever they meet within a step. Each edge is then portals and borders, with no hairline between.
void add_portals(std::vector<NavPolygon>& polys, const std::vector<Footing>& footings, double step_m);

/// A stretch of a polygon's edge that is no portal, counter-clockwise round the polygon.
struct Border {
  Vec3 from{0};
  Vec3 to{0};
  std::uint32_t poly = 0;
};

inline Vec3 direction_of(const Border& border) { return glm::normalize(level(border.to - border.from)); }

std::vector<Border> borders_of(const std::vector<NavPolygon>& polys);

/// Sets each portal's `turns`: a shortest path turns only where a border, or a gate's edge, begins or ends.
void mark_turns(std::vector<NavPolygon>& polys);

}  // namespace underfoot
