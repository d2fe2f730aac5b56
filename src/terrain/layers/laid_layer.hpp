#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "terrain/water.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// The water over the samples of a HeightPatch, before it has flooded anything.
struct WaterPatch {
  /// Not a number where there is none.
  Grid<float> levels_m;
  /// How deep its own bed is if it flows, and 0 if it is still.
  Grid<float> flow_depths_m;
};

/// A layer that has been fitted to the ground beneath it. What it does to a sample depends only on that sample.
class LaidLayer {
 public:
  virtual ~LaidLayer() = default;

  /// `field` says where the patch's samples are.
  virtual void shape(const Heightfield& /*field*/, HeightPatch& /*patch*/) const {}
  /// Adds its own water. `patch` says which samples are meant.
  virtual void fill(const Heightfield& /*field*/, const HeightPatch& /*patch*/, WaterPatch& /*water*/) const {}
  /// From the edge of what it covers: negative inside, and no further from 0 than `reach_m`.
  [[nodiscard]] virtual double distance_to(const Vec2& /*point*/, double reach_m) const { return reach_m; }
  /// Holds all that it does otherwise than `earlier`, which is of the same kind.
  [[nodiscard]] virtual std::vector<Rect> changes_from(const LaidLayer& earlier) const { return regions_with(earlier); }
  /// The middle line of a road, a trail or a river.
  [[nodiscard]] virtual std::vector<Vec3> line() const { return {}; }

  [[nodiscard]] bool touches(const Rect& region) const;
  [[nodiscard]] std::vector<Rect> regions_with(const LaidLayer& other) const;

  /// They hold all that it changes or covers.
  std::vector<Rect> regions;
  Rect bounds;
  /// The ground beneath that it was fitted to.
  std::vector<Rect> fitted_to;
  /// Of a lake.
  std::optional<double> level_m;
  /// It is a river or a lake.
  bool has_water = false;

 protected:
  void set_regions(std::vector<Rect> all);
};

using LaidLayers = std::span<const std::shared_ptr<const LaidLayer>>;

/// The patch's samples in and just round `region`, by their columns and rows in it.
inline CellBlock samples_in(const Heightfield& field, const HeightPatch& patch, const Rect& region) {
  CellBlock block = field.samples_round(region, patch.lod)
                        .clipped({{patch.first.x, patch.first.y}, patch.heights_m.columns, patch.heights_m.rows});
  block.first = {block.first.column - patch.first.x, block.first.row - patch.first.y};
  return block;
}

/// Calls `visit(column, row, point)` for each of those.
template <typename Visit>
void for_each_sample(const Heightfield& field, const HeightPatch& patch, const Rect& region, const Visit& visit) {
  const CellBlock block = samples_in(field, patch, region);
  const glm::ivec2 low(block.first.column, block.first.row);
  for (int row = low.y; row < low.y + block.rows; ++row) {
    for (int column = low.x; column < low.x + block.columns; ++column)
      visit(column, row, field.position(patch.sample_of({column, row})));
  }
}

inline Rect bounds_of(const Heightfield& field, const HeightPatch& patch) {
  return {field.position(patch.sample_of({0, 0})),
          field.position(patch.sample_of({patch.heights_m.columns - 1, patch.heights_m.rows - 1}))};
}

/// The longer of the two steps between samples.
inline double spacing_of(const Heightfield& field) {
  return 1 / std::min(field.samples_per_m().x, field.samples_per_m().y);
}

inline double share_of(std::int64_t part, std::int64_t count) {
  return static_cast<double>(part) / static_cast<double>(count);
}

/// From 0 to 1, and level at both ends.
inline double smooth_step(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// How much of the earlier ground shows `beyond_m` outside a layer that blends over `blend_m`.
inline double share_of_ground(double beyond_m, double blend_m) {
  if (beyond_m <= 0) return 0;
  return beyond_m >= blend_m ? 1 : smooth_step(beyond_m / blend_m);
}

/// A layer's own height where `share` is 0, and just the ground's where it is 1. A hole stays one.
inline float blended(double own_m, float ground_m, double share) {
  return share >= 1 ? ground_m : static_cast<float>(own_m + (ground_m - own_m) * share);
}

}  // namespace underfoot
