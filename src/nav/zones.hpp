#pragma once

#include "nav/nav_mesh.hpp"

namespace underfoot {

/// For each polygon, the least polygon that its portals lead to in the end. With `by_gates`, none passes a gate's edge.
std::vector<std::uint32_t> zones_of(const std::vector<NavPolygon>& polys, bool by_gates);

}  // namespace underfoot
