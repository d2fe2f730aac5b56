#pragma once

#include "nav/loose_polygons.hpp"
#include "nav/margins.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

LoosePolygons polys_of(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads,
                       Progress& progress);

}  // namespace underfoot
