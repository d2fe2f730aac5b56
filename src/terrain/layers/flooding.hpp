#pragma once

#include "terrain/layers/shaped_samples.hpp"

namespace underfoot {

/// Water that has run into reshaped ground, and stands at the level at which it would spill: into other water, over
/// the map's edge, or onto ground that no layer has changed. That is why it never spreads far from the layers.
struct FloodPool {
  float level_m = 0;
  /// By block.
  std::map<Cell, ShapedSamples::Mask> samples;
};

/// What flows in by one block's shores.
struct BlockFlood {
  /// In samples. It stays right until the ground there changes.
  Rect looked_at;
  std::vector<std::shared_ptr<const FloodPool>> pools;
};

/// Finds the floods of those blocks that have any shore to flow in by. Nothing if that would take looking at more than
/// `most_samples`.
std::optional<std::map<Cell, BlockFlood>> find_floods(ShapedSamples& ground, std::span<const Cell> blocks,
                                                      std::size_t most_samples);

}  // namespace underfoot
