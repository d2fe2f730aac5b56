#pragma once

#include "world/voxel_terrain.hpp"

namespace underfoot {

inline bool is_tree(const Piece& piece) { return lower_case(piece.class_name) == "tree"; }

/// The voxel that stands for each thing in a world.
struct VoxelPalette {
  VoxelPalette(const World& world, const VoxelMaterials& given);

  /// With no voxels yet.
  VoxelTerrain terrain;
  /// Material ids.
  std::vector<int> biomes;
  Voxel bedrock;
  Voxel water;
  std::vector<VoxelFields> pieces;
};

}  // namespace underfoot
