#pragma once

#include <string>
#include <vector>

#include "underfoot/audit/marks.hpp"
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

/// Where a brush map stands.
struct PlacedMap {
  std::string name;
  std::string file;
  Transform transform;
  /// A file of rules and a folder of textures. Either may be empty.
  std::string rules{};
  std::string textures{};
  std::optional<double> units_per_m{};
};

/// Every source of ground, in memory.
struct World {
  Ground ground;
  /// In the world file's order. The first is the default.
  std::vector<AgentProfile> agents;
  Scatter scatter;
  std::vector<PlacedIsland> islands{};
  std::vector<PlacedVoxels> voxels{};
  std::vector<PlacedMap> maps{};
  /// Those of the world file, without those of its maps.
  Marks marks{};
};

/// The ground's bounds or, if it is endless, 512 m round the origin, every hand placement and the origin of all else.
Rect default_region(const World& world);

}  // namespace underfoot
