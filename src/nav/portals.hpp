#pragma once

#include "nav/footing.hpp"
#include "underfoot/geometry/plan.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

Box bounds_of(const Tread& tread);

/// Joins treads wherever they meet within a step. Each edge is then portals and borders, with no hairline between.
void add_portals(std::vector<Tread>& treads, const std::vector<Footing>& footings, double step_m);

/// A stretch of a tread's edge that is no portal, counter-clockwise round the tread.
struct Border {
  Vec3 from{0};
  Vec3 to{0};
  std::uint32_t tread = 0;
};

inline Vec3 direction_of(const Border& border) { return glm::normalize(level(border.to - border.from)); }

std::vector<Border> borders_of(const std::vector<Tread>& treads);

}  // namespace underfoot
