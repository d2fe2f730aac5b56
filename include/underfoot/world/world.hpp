#pragma once

#include <vector>

#include "underfoot/geometry/agent.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// Every source of ground, in memory.
struct World {
  Ground ground;
  /// In the world file's order. The first is the default.
  std::vector<AgentProfile> agents;
  Scatter scatter;
};

/// The ground's bounds or, if it is endless, 512 m round the origin and every hand placement.
Rect default_region(const World& world);

}  // namespace underfoot
