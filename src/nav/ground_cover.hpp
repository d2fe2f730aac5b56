#pragma once

#include "nav/hazards.hpp"
#include "nav/nav_mesh.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

inline constexpr double whole_ground_limit_triangles = 2.2e6;

/// Whether its squares are small enough for tiles to follow them.
bool can_drape(const Heightfield& ground);

/// Of the two triangles of one of its squares: the square of the rise per metre.
std::array<double, 2> squared_gradients_of(const Heightfield& ground, const Cell& square);
/// At the corners of a square of the scene's ground. A dry one counts as 0.
Range water_depths_of(const TileScene& scene, const Cell& square);

/// Adds the triangles of the ground and the water in `region` to the scene, but only those that need measuring for
/// these agents. What is deep under water is left out. Gentle ground that is far from all else, and from the `busy`
/// places, is returned as draped polygons, none of which crosses the line of a side of `tile`. With no agents, every
/// triangle is added.
///
/// If it `is_coarse`, gentle triangles are draped right up to a steep slope or the ground's edge, wherever the margin
/// along that slope could close no way. That tells what can be reached, at a small part of the cost.
std::vector<NavPolygon> cover_ground(TileScene& scene, const Rect& region, const Rect& tile,
                                     std::span<const AgentProfile> agents, std::span<const Rect> busy,
                                     const Hazards& hazards, bool is_coarse = false);

}  // namespace underfoot
