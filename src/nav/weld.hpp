#pragma once

#include "nav/nav_mesh.hpp"

namespace underfoot {

/// No two vertices of a welded mesh are nearer than this, so no two fall in one of the 2.5 mm cells by which Godot
/// joins edges.
inline constexpr double weld_m = 0.0045;

/// A navmesh for servers that join polygons only along whole, shared edges, as Godot's does.
struct WeldedMesh {
  struct Face {
    /// Clockwise from above, as Godot wants them. The first three give the face's plane, and it is convex in single
    /// precision.
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> gates;
  };

  std::vector<Vec3> vertices;
  /// The polygons, and an upright face across each riser. No edge has more than two.
  std::vector<Face> faces;
  /// The mesh's links, each with all the gates that shut it, and a step for each portal that no edge could carry.
  std::vector<Link> links;
};

WeldedMesh weld(NavMesh mesh);

}  // namespace underfoot
