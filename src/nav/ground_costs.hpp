#pragma once

#include "nav/tile_builder.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

/// What the ground costs at one point of a grid.
struct CostSample {
  float cost = 1;
  /// Where that changes on the way to the next point along x and along z, as a share of the way. 0 if it does not,
  /// and -1 if it changes more than once.
  std::array<float, 2> changes{};
};

/// About every half metre from one corner of the tile to the other. There are none if the agent has no costs, or the
/// tile no ground.
Grid<CostSample> sample_costs(const TileInput& input, const AgentProfile& agent);

/// Cuts the polygons that lie on the ground where its cost changes, and gives each its cost.
void add_ground_costs(NavTile& tile, const TileInput& input);

/// The same for the polygons under these surfaces of water, if the agent has a cost for it.
void add_water_costs(NavTile& tile, std::span<const Face> waters);

}  // namespace underfoot
