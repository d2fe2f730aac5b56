#pragma once

#include "nav/locator.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

/// The steps over cracks, drops and jumps that leave from the brinks of the mesh's polygons, for an agent of its build.
std::vector<Link> ledge_links(const Air& air, const NavMesh& mesh, const AgentProfile& agent, const Locator& locator,
                              const Tiling& tiling, unsigned threads, Progress& progress);

struct Flight {
  /// The foot's way. It is never empty.
  std::vector<Vec3> arc;
  /// How far it would have fallen in one more tick.
  double left_m = 0;
};

/// From `at` on a pad until it cannot fall further. It slides up walls, and a ceiling stops its rise.
Flight flight_of(const Air& air, const AgentProfile& agent, const OffMeshLink& pad, Vec3 at);

/// The navigation's off-mesh links as this agent can take them. Each that it cannot is named in `warnings`.
/// A teleporter that leads out of what the tiling wants ends on `no_poly`.
std::vector<Link> off_mesh_links(const Air& air, const NavMesh& mesh, const Locator& locator, const Tiling& tiling,
                                 Warnings& warnings);

}  // namespace underfoot
