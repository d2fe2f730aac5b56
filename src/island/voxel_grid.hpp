#pragma once

#include <array>
#include <map>
#include <tuple>

#include "island/whitebox.hpp"

namespace underfoot {

// VoxelIndex (0, 0, 0) is at the whitebox's origin, so no edit moves the grid. It is sampled in bricks and meshed in
// blocks.

using VoxelIndex = glm::ivec3;

inline constexpr int brick_side = 8;
inline constexpr int block_side = 32;
inline constexpr int bricks_across = block_side / brick_side;
/// A block's mesh depends on the field this many voxels round it.
inline constexpr int apron = 2;

/// A distance in the recipe's steps.
using Sample = std::int16_t;

/// x runs fastest, then y.
using BrickValues = std::array<float, std::size_t{brick_side} * brick_side * brick_side>;

using BrickSamples = std::array<Sample, std::tuple_size_v<BrickValues>>;

/// The position of item `index` in a cube of that side, x fastest.
inline VoxelIndex unpack(int index, int side) { return {index % side, index / side % side, index / (side * side)}; }
inline int pack(const VoxelIndex& position, int side) { return position.x + (position.y + position.z * side) * side; }

inline VoxelIndex block_of(const VoxelIndex& voxel) { return voxel >> 5; }

/// The voxels from `first` to `last`, both included. It is empty as it comes.
struct VoxelBox {
  VoxelIndex first{std::numeric_limits<int>::max()};
  VoxelIndex last{std::numeric_limits<int>::min()};

  [[nodiscard]] bool is_empty() const { return first.x > last.x; }
  [[nodiscard]] VoxelIndex size() const { return last - first + 1; }
  [[nodiscard]] VoxelBox grown(int margin) const { return {first - margin, last + margin}; }
  [[nodiscard]] VoxelBox moved(const VoxelIndex& by) const { return {first + by, last + by}; }
  [[nodiscard]] VoxelBox clipped(const VoxelBox& other) const {
    return {glm::max(first, other.first), glm::min(last, other.last)};
  }
  void include(const VoxelBox& other) { *this = {glm::min(first, other.first), glm::max(last, other.last)}; }
};

/// These count from a block's first voxel.
inline constexpr VoxelBox block_voxels{VoxelIndex(0), VoxelIndex(block_side - 1)};
inline constexpr VoxelBox window_voxels{VoxelIndex(-apron), VoxelIndex(block_side + apron - 1)};

struct VoxelOrder {
  bool operator()(const VoxelIndex& a, const VoxelIndex& b) const {
    return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
  }
};

template <typename Value>
using ByBlock = std::map<VoxelIndex, Value, VoxelOrder>;

/// Calls `visit` for each position from `first` to `last`, both included.
template <typename Visit>
void for_each_between(const VoxelIndex& first, const VoxelIndex& last, const Visit& visit) {
  for (int z = first.z; z <= last.z; ++z) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visit(VoxelIndex(x, y, z));
    }
  }
}

}  // namespace underfoot
