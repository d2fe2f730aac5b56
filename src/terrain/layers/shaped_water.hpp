#pragma once

#include "base/shared_map.hpp"
#include "terrain/layers/flooding.hpp"

namespace underfoot {

/// Layers change the distance to water only this near the water that they add or take away.
inline constexpr double water_reach_m = 32;

/// The water of a ground that has layers, kept as the blocks in which it differs from the ground's own. A copy is
/// cheap.
class ShapedWater {
 public:
  explicit ShapedWater(const Ground& base) : water_(base.water()) {}

  /// The heights or the layers have changed there.
  void note(std::span<const Rect> regions) { stale_.insert(stale_.end(), regions.begin(), regions.end()); }
  /// Follows what has been noted, and returns where the water is now different. With `is_hurried` it leaves a large job
  /// for the next call.
  std::vector<Rect> update(const Ground& base, LaidLayers layers, const Heightfield& heights, bool is_hurried);

  /// Null if there is none. If it is not the ground's own, it lists no lakes and no rivers.
  [[nodiscard]] const std::shared_ptr<const Water>& water() const { return water_; }

 private:
  struct Block {
    Grid<float> levels_m;
    Grid<float> distances_m;
  };
  using Blocks = SharedMap<Cell, std::shared_ptr<const Block>>;

  /// No water is there, or was, or can come to be, whatever its heights are.
  [[nodiscard]] bool is_dry(const Rect& region, const Ground& base, LaidLayers layers) const;
  /// Returns the samples whose level may have changed, or nothing if it has given up.
  std::optional<std::vector<CellBlock>> flood(ShapedSamples& ground, bool is_hurried);
  /// Null if it is as the ground's own.
  [[nodiscard]] std::shared_ptr<const Block> make_block(const Water& own, ShapedSamples& ground,
                                                        const Cell& place) const;
  [[nodiscard]] Grid<float> levels_in(ShapedSamples& ground, const CellBlock& window) const;

  /// The ground's own, or else one that is dry everywhere.
  std::shared_ptr<const Water> own_;
  std::shared_ptr<const Water> water_;
  std::map<Cell, std::shared_ptr<const BlockFlood>> floods_;
  Blocks blocks_;
  /// Where it has yet to follow the ground.
  std::vector<Rect> stale_;
};

}  // namespace underfoot
