#pragma once

#include "nav/air.hpp"
#include "nav/hazards.hpp"
#include "nav/loose_polygons.hpp"

namespace underfoot {

/// Adds a thin strip in the air beside each level ledge that has room for the agent's rim, and none for its middle.
void add_perches(const Air& air, const AgentProfile& agent, const Hazards& hazards, LoosePolygons& polys);

}  // namespace underfoot
