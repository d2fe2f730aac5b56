// Perlin's noise on a regular grid. Each lattice corner's share is a product of one factor for each axis, so the sum
// over corners is taken along x, then z, then y, and costs a few operations a voxel.
#include "base/noise.hpp"
#include "island/recipe.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "island/noise_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "island/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {

constexpr int most_corners = brick_side + 1;
using Row = std::array<float, brick_side>;
template <typename Value>
using ByCorner = std::array<Value, most_corners>;

/// A brick's voxels along one axis of the lattice.
struct Axis {
  std::int64_t first_corner = 0;
  int corners = 0;
  /// For each voxel, the corner below it.
  std::array<int, brick_side> below{};
  /// For each corner and voxel: the corner's weight, and that times the way from the corner to the voxel.
  ByCorner<Row> weight{};
  ByCorner<Row> ramp{};

  Axis(const NoiseLayer& layer, const VoxelIndex& first, int axis) {
    for (int voxel = 0; voxel < brick_side; ++voxel) {
      const double position = (first[axis] + voxel) * layer.features_per_voxel[axis] + gradient_noise_shift[axis];
      const std::int64_t corner = floor_to_int(position);
      if (voxel == 0) first_corner = corner;
      const double along = position - static_cast<double>(corner);
      const double share = fade(along);
      const int low = below[voxel] = static_cast<int>(corner - first_corner);
      weight[low][voxel] = static_cast<float>(1 - share);
      ramp[low][voxel] = static_cast<float>((1 - share) * along);
      weight[low + 1][voxel] = static_cast<float>(share);
      ramp[low + 1][voxel] = static_cast<float>(share * (along - 1));
      corners = low + 2;
    }
  }
};

/// The x, y and z parts of the gradients along one line of corners, summed at each voxel of a row.
using RowSums = std::array<Row, 3>;

HWY_INLINE void sum_along_x(const NoiseLayer& layer, const Axis& x, std::uint64_t line, RowSums& sums) {
  for (int lane = 0; lane < brick_side; lane += width()) {
    Floats of_x = all(0);
    Floats of_y = all(0);
    Floats of_z = all(0);
    for (int corner = 0; corner < x.corners; ++corner) {
      const std::array<float, 3>& gradient = lattice_gradient(line, x.first_corner + corner);
      const Floats weight = load(&x.weight[corner][lane]);
      of_x = Add(of_x, Mul(all(gradient[0]), load(&x.ramp[corner][lane])));
      of_y = Add(of_y, Mul(all(gradient[1]), weight));
      of_z = Add(of_z, Mul(all(gradient[2]), weight));
    }
    store(Mul(of_x, all(layer.amplitude)), &sums[0][lane]);
    store(Mul(of_y, all(layer.amplitude)), &sums[1][lane]);
    store(Mul(of_z, all(layer.amplitude)), &sums[2][lane]);
  }
}

HWY_INLINE Floats blend(const float* low, const float* high, const ByCorner<Row>& factors, int corner, int voxel) {
  return Add(Mul(load(low), all(factors[corner][voxel])), Mul(load(high), all(factors[corner + 1][voxel])));
}

void fill_brick(const NoiseLayer& layer, const VoxelIndex& first, BrickValues& values) {
  const Axis x(layer, first, 0);
  const Axis y(layer, first, 1);
  const Axis z(layer, first, 2);
  ByCorner<ByCorner<RowSums>> lines;
  for (int k = 0; k < z.corners; ++k) {
    for (int j = 0; j < y.corners; ++j)
      sum_along_x(layer, x, hash(layer.seed, y.first_corner + j, z.first_corner + k), lines[k][j]);
  }
  for (int slice = 0; slice < brick_side; ++slice) {
    const int k = z.below[slice];
    for (int lane = 0; lane < brick_side; lane += width()) {
      ByCorner<Row> level;
      ByCorner<Row> rising;
      for (int j = 0; j < y.corners; ++j) {
        const RowSums& low = lines[k][j];
        const RowSums& high = lines[k + 1][j];
        store(Add(blend(&low[0][lane], &high[0][lane], z.weight, k, slice),
                  blend(&low[2][lane], &high[2][lane], z.ramp, k, slice)),
              level[j].data());
        store(blend(&low[1][lane], &high[1][lane], z.weight, k, slice), rising[j].data());
      }
      for (int row = 0; row < brick_side; ++row) {
        const int j = y.below[row];
        store(Add(blend(level[j].data(), level[j + 1].data(), y.weight, j, row),
                  blend(rising[j].data(), rising[j + 1].data(), y.ramp, j, row)),
              &values[pack({lane, row, slice}, brick_side)]);
      }
    }
  }
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {
HWY_EXPORT(fill_brick);
}  // namespace

void fill_with_noise(const NoiseLayer& layer, const VoxelIndex& first, BrickValues& values) {
  if (layer.amplitude == 0) {
    values.fill(0);
  } else {
    HWY_DYNAMIC_DISPATCH(fill_brick)(layer, first, values);
  }
}

}  // namespace underfoot
#endif
