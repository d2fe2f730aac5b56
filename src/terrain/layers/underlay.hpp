#pragma once

#include <map>

#include "terrain/layers/laid_layer.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// The ground with only some of its layers, as the next one finds it. It notes what is read. For one thread.
class Underlay {
 public:
  /// Both must outlive it. `base` must be a heightfield.
  Underlay(const Ground& base, LaidLayers layers);

  struct Probe {
    /// Not a number over a hole.
    double height_m = 0;
    /// Of water on the square that holds the point. Not a number if there is none.
    double level_m = not_a_number;
    /// The rise per metre along x and along z.
    Vec2 gradient{0};
  };

  [[nodiscard]] const Ground& base() const { return *base_; }
  [[nodiscard]] const Heightfield& field() const { return *base_->heightfield(); }
  [[nodiscard]] LaidLayers layers() const { return layers_; }

  HeightPatch read(const glm::ivec2& low, const glm::ivec2& high, int lod = 0);
  /// The water that stands over `heights`. A river sinks with a bed that has been lowered, and keeps its depth. Its
  /// `flow_depths_m` are 0 except where that has happened.
  [[nodiscard]] WaterPatch water_over(const HeightPatch& heights) const;
  /// A point off the ground counts as the nearest on it.
  Probe at(const Vec2& point);

  std::vector<Rect> take_regions_read() { return std::move(read_); }

 private:
  struct Block {
    HeightPatch heights;
    Grid<float> levels_m;
  };

  const Ground* base_;
  LaidLayers layers_;
  /// Of the sea and the lakes, sorted.
  std::vector<float> still_levels_m_;
  std::map<Cell, Block> blocks_;
  std::vector<Rect> read_;
};

}  // namespace underfoot
