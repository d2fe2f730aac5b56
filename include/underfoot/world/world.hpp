#pragma once

#include <vector>

#include "underfoot/geometry/agent.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "underfoot/terrain/ground.hpp"
#include "underfoot/world/placed_island.hpp"

namespace underfoot {

/// Every source of ground, in memory.
struct World {
  Ground ground;
  /// In the world file's order. The first is the default.
  std::vector<AgentProfile> agents;
  Scatter scatter;
  std::vector<PlacedIsland> islands{};
};

/// The ground's bounds or, if it is endless, 512 m round the origin, every hand placement and every island's origin.
Rect default_region(const World& world);

}  // namespace underfoot
