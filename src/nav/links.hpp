#pragma once

#include "nav/locator.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

/// The steps over cracks, drops and jumps that leave from the brinks of the mesh's polygons.
std::vector<Link> ledge_links(const Air& air, const NavMesh& mesh, const Locator& locator, const Tiling& tiling,
                              unsigned threads, Progress& progress);

/// The navigation's off-mesh links as this agent can take them. Each that it cannot is named in `warnings`.
/// A teleporter that leads out of what the tiling wants ends on `no_poly`.
std::vector<Link> off_mesh_links(const Air& air, const NavMesh& mesh, const Locator& locator, const Tiling& tiling,
                                 Warnings& warnings);

}  // namespace underfoot
