#pragma once

#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

/// All the mesh's built `tiles` as one, with one list of gates. Draped polygons are cut until they are flat to within
/// `tolerance_m`, or no larger than a square of their ground.
NavTile stitched(const TiledNavMesh& mesh, std::span<const NavTile* const> tiles, double tolerance_m);

}  // namespace underfoot
