#pragma once

#include "nav/hazards.hpp"
#include "nav/nav_mesh.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

inline constexpr double whole_ground_limit_triangles = 2.2e6;

/// Whether its squares are small enough for tiles to follow them.
bool can_drape(const Heightfield& ground);

/// Adds the triangles of the ground and the water in `region` to the scene, but only those that need measuring for
/// these agents. What is deep under water is left out. Gentle ground that is far from all else, and from the `busy`
/// places, is returned as draped polygons, none of which crosses the line of a side of `tile`. With no agents, every
/// triangle is added.
std::vector<NavPolygon> cover_ground(TileScene& scene, const Rect& region, const Rect& tile,
                                     std::span<const AgentProfile> agents, std::span<const Rect> busy,
                                     const Hazards& hazards);

}  // namespace underfoot
