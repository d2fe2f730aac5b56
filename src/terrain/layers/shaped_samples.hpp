#pragma once

#include <bitset>
#include <map>

#include "terrain/layers/underlay.hpp"

namespace underfoot {

/// The ground with all its layers, beside what it was without them, a block at a time. For one thread.
class ShapedSamples {
 public:
  static constexpr int side = 64;
  /// One bit for each sample of a block.
  using Mask = std::bitset<std::size_t{side} * side>;

  struct Sample {
    float height_m = 0;
    /// Of the water that stands there before any floods. Not a number if there is none.
    float level_m = 0;
    /// The same without the layers, and then with its shore, as `Water::levels` has it.
    float base_level_m = 0;
    float base_surface_m = 0;
    bool is_reshaped = false;
    /// It is a river that has sunk with its bed, so water may rise over it.
    bool has_sunk = false;

    /// It holds its level whatever flows to it.
    [[nodiscard]] bool is_held() const { return !std::isnan(level_m) && !has_sunk; }
  };

  struct Block {
    Grid<Sample> samples;
    bool has_water = false;
    /// Its water or its shore is not what it was.
    bool differs = false;
  };

  /// All must outlive it. `heights` is `base` with `layers`.
  ShapedSamples(const Ground& base, LaidLayers layers, const Heightfield& heights)
      : base_(&base), heights_(&heights), underlay_(base, layers) {}

  static Cell block_of(const glm::ivec2& sample) { return {sample.x / side, sample.y / side}; }
  static std::size_t bit_of(const glm::ivec2& sample) { return sample.y % side * side + sample.x % side; }

  [[nodiscard]] const Heightfield& heights() const { return *heights_; }
  [[nodiscard]] CellBlock all_samples() const { return {{}, heights_->samples().x, heights_->samples().y}; }
  [[nodiscard]] CellBlock samples_of(const Cell& block) const {
    return CellBlock{{block.column * side, block.row * side}, side, side}.clipped(all_samples());
  }
  /// Those that hold any of these samples.
  [[nodiscard]] CellBlock blocks_of(const CellBlock& samples) const;

  /// It lasts until another block is asked for.
  const Block& block(const Cell& place);
  Sample at(const glm::ivec2& sample) { return block(block_of(sample)).samples.at(sample.x % side, sample.y % side); }

 private:
  Block read(const Cell& place);

  const Ground* base_;
  const Heightfield* heights_;
  Underlay underlay_;
  std::map<Cell, Block> blocks_;
  const std::pair<const Cell, Block>* last_ = nullptr;
};

/// Whether two levels are equal, or both are none.
inline bool is_same_level(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace underfoot
