#pragma once

#include "island/voxel_grid.hpp"

namespace underfoot {

struct NoiseLayer {
  std::uint64_t seed = 0;
  Vec3 features_per_voxel{0};
  float amplitude = 0;
};

/// `amplitude` times `gradient_noise`, at the brick of voxels from `first`. A voxel gets the same bits from any brick.
void fill_with_noise(const NoiseLayer& layer, const VoxelIndex& first, BrickValues& values);

/// A whitebox's settings, as the field is made from them:
///   1. the shapes' distance at each voxel moved by `offset`, plus `density`, clamped to `band`;
///   2. the blur;
///   3. `strata`, which fades out between `strata_full` and `strata_none` from zero;
///   4. near a crisp shape, a blend to `slope` times the shapes' plain distance.
struct Recipe {
  double voxel_m = 0;
  std::array<NoiseLayer, 3> offset;
  NoiseLayer density;
  float band = 0;
  /// Samples are rounded to this many steps in a band: as many as let the blur add up a window in 16 bits.
  Sample band_steps = 0;
  BlurSettings blur;
  /// How much the blurred field changes in a metre, at a flat surface.
  float slope = 1;
  /// The most weight that the blur gives, for a voxel of a block or its apron, to those over a brick from the block.
  double far_share = 0;
  NoiseLayer strata;
  float strata_full = 0;
  float strata_none = 0;
  /// The blend is whole within the first distance of a crisp shape, and gone at the second.
  Range crisp_m;
  /// A shape that is further than this from a voxel makes no difference to its sample.
  double shape_reach_m = 0;
  std::uint64_t print = 0;

  /// A block's mesh depends on the samples this many voxels round it.
  [[nodiscard]] int reach() const { return blur.passes * blur.radius + apron; }
};

Recipe make_recipe(const Whitebox& whitebox);

}  // namespace underfoot
