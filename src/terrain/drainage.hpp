#pragma once

#include <cstdint>
#include <vector>

#include "underfoot/base/grid.hpp"

namespace underfoot {

/// Where rain goes. It runs along the edges of a Heightfield's triangles, so each sample has six neighbours, and it
/// leaves at the grid's edge and beside holes.
struct Drainage {
  /// Each basin raised to the level at which it spills.
  Grid<float> filled_m;
  /// For each sample, the neighbour that it drains to, which is never higher in `filled_m`. Itself where rain leaves.
  std::vector<std::uint32_t> receivers;
};

/// `seed` chooses among the ways downhill, and has no effect on `filled_m`.
Drainage drain(const Grid<float>& heights_m, std::uint64_t seed);

struct Flow {
  /// Every sample, each before the one that it drains to.
  std::vector<std::uint32_t> upstream_first;
  /// How many samples drain through each, itself included.
  std::vector<std::uint32_t> catchments;
};

Flow accumulate_flow(const std::vector<std::uint32_t>& receivers);

}  // namespace underfoot
