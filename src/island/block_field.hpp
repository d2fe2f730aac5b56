#pragma once

#include "island/samples.hpp"

namespace underfoot {

/// Dense values for one block and `margin` voxels all round. Each row has `spare` values more, so that
/// a vector can run over its end.
template <typename Value>
class Cube {
 public:
  Cube(int margin, int spare)
      : margin_(margin),
        row_(side() + spare),
        slice_(row_ * side()),
        values_(std::make_unique_for_overwrite<Value[]>(slice_ * side())) {}  // NOLINT(*-c-arrays)

  /// `voxel` counts from the block's first.
  [[nodiscard]] Value* at(const VoxelIndex& voxel) const {
    return &values_[voxel.x + margin_ + (voxel.y + margin_) * row_ + (voxel.z + margin_) * slice_];
  }
  [[nodiscard]] int margin() const { return margin_; }
  [[nodiscard]] int side() const { return block_side + 2 * margin_; }
  /// The steps between neighbours along y and along z.
  [[nodiscard]] std::ptrdiff_t row() const { return row_; }
  [[nodiscard]] std::ptrdiff_t slice() const { return slice_; }

 private:
  int margin_;
  std::ptrdiff_t row_;
  std::ptrdiff_t slice_;
  std::unique_ptr<Value[]> values_;  // NOLINT(*-c-arrays): a vector would clear it, which takes as long as filling it.
};

/// The field in a block and its apron. It is negative inside the island.
using BlockField = Cube<float>;

/// `near` if the island's surface may cross the block or its apron.
Whereabouts side_of_block(const Samples& samples, const Recipe& recipe, const VoxelIndex& block);

/// The blurred samples of a block and its apron. With `earlier`, only the `stale` part is worked out.
Cube<Sample> blur_block(const Samples& samples, const Recipe& recipe, const VoxelIndex& block,
                        const Cube<Sample>* earlier, VoxelBox stale);

BlockField make_field(const Cube<Sample>& blurred, const Samples& samples, const Recipe& recipe,
                      const VoxelIndex& block);

inline constexpr int window_side = block_side + 2 * apron;
/// Makes a window's rows a whole number of bricks.
inline constexpr int window_spare = brick_side - 2 * apron;

/// A bit for each voxel of the block and its apron, set inside. There is a row along x for each y, and then each z.
using InsideRows = std::array<std::uint64_t, std::size_t{window_side} * window_side>;

// The SIMD parts.

/// Leaves `region` blurred. It reads as far round that as the blur reaches, and spoils those samples.
void blur(const Cube<Sample>& samples, const VoxelBox& region, const BlurSettings& settings);
/// The blurred samples in metres, with the strata.
BlockField add_strata(const Cube<Sample>& blurred, const Recipe& recipe, const VoxelIndex& block);
InsideRows find_inside(const BlockField& field);

}  // namespace underfoot
