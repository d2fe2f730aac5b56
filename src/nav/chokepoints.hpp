#pragma once

#include "nav/air.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

/// Where two walls leave the polygons less than `width_m`. The narrowest of each few stands for them all.
std::vector<Chokepoint> chokepoints_of(const std::vector<NavPolygon>& polys, const Air& air, const AgentProfile& agent,
                                       double width_m);

}  // namespace underfoot
