#pragma once

#include "island/island.hpp"
#include "island/surface_nets.hpp"

namespace underfoot {

struct Island::State {
  Whitebox whitebox;
  ShapeTree tree;
  Recipe recipe;
  Samples samples;
  /// Kept so that an edit blurs only the part of a block that it reaches.
  ByBlock<std::shared_ptr<const Cube<Sample>>> blurred;
  BlockMeshes blocks;
  Mesh mesh;
  std::size_t blocks_meshed = 0;
};

/// Tells which voxels are inside an island. It remembers the blocks that it has met, so each thread needs its own.
class Occupancy {
 public:
  explicit Occupancy(const Island& island) : blocks_(&island.state().blocks), per_m_(1 / island.whitebox().voxel_m) {}

  bool contains(const VoxelIndex& voxel) {
    const VoxelIndex block = block_of(voxel);
    Known& known = known_[pack(block & 3, 4)];
    if (known.block != block) {
      const auto found = blocks_->find(block);
      known = {block, found == blocks_->end() ? nullptr : found->second.get()};
    }
    const VoxelIndex within = voxel & (block_side - 1);
    return known.mesh != nullptr && (known.mesh->inside[within.y + within.z * block_side] >> within.x & 1U) != 0;
  }

  /// By the nearest voxel.
  bool contains(const Vec3& point) {
    const Vec3 voxel = point * per_m_ + 0.5;
    return contains(VoxelIndex(floor_to_int(voxel.x), floor_to_int(voxel.y), floor_to_int(voxel.z)));
  }

 private:
  struct Known {
    VoxelIndex block{std::numeric_limits<int>::max()};
    const BlockMesh* mesh = nullptr;
  };

  const BlockMeshes* blocks_;
  double per_m_;
  std::array<Known, 64> known_{};
};

}  // namespace underfoot
