#pragma once

#include "nav/nav_mesh.hpp"
#include "support/property.hpp"
#include "world/world_solids.hpp"

namespace underfoot::test {

/// Some 40 m of hills and water, with boulders, crates and a roof on them.
struct RoughWorld {
  explicit RoughWorld(Random& random);

  Rect bounds;
  WorldSolids solids;
  AgentProfile agent;

  /// On the ground, which may be steep, sunk or inside something.
  [[nodiscard]] Vec3 any_point(Random& random) const;
};

/// The whole world as one mesh, with every triangle of its ground measured.
struct WholeMesh {
  explicit WholeMesh(const RoughWorld& world);

  std::shared_ptr<const Navigation> navigation;
  std::shared_ptr<const NavMesh> mesh;
};

}  // namespace underfoot::test
