#pragma once

#include "nav/nav_mesh.hpp"

namespace underfoot {

/// No two vertices of a welded mesh are nearer than this.
inline constexpr double weld_m = 0.002;

/// A navmesh for servers that join polygons only along whole, shared edges, as Godot's does.
struct WeldedMesh {
  struct Face {
    /// Counter-clockwise from above.
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> gates;
  };

  std::vector<Vec3> vertices;
  /// The polygons, and an upright face across each riser. No edge has more than two.
  std::vector<Face> faces;
  /// The mesh's links, each with all the gates that shut it, and a step for each portal that no edge could carry.
  std::vector<Link> links;
};

WeldedMesh weld(const NavMesh& mesh);

}  // namespace underfoot
