#pragma once

#include <string>
#include <vector>

#include "underfoot/geometry/agent.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "underfoot/terrain/ground.hpp"
#include "underfoot/world/placed_island.hpp"

namespace underfoot {

/// Where a voxel file's volume stands.
struct PlacedVoxels {
  std::string name;
  std::string file;
  Transform transform;
};

/// Every source of ground, in memory.
struct World {
  Ground ground;
  /// In the world file's order. The first is the default.
  std::vector<AgentProfile> agents;
  Scatter scatter;
  std::vector<PlacedIsland> islands{};
  std::vector<PlacedVoxels> voxels{};
};

/// The ground's bounds or, if it is endless, 512 m round the origin, every hand placement and every island's origin.
Rect default_region(const World& world);

}  // namespace underfoot
