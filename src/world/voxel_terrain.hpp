#pragma once

#include <map>

#include "underfoot/world/world.hpp"
#include "voxel/materials.hpp"
#include "voxel/volume.hpp"

namespace underfoot {

inline constexpr double voxel_terrain_limit_m2 = 2048.0 * 2048;

struct VoxelTerrain {
  /// Those that were given, and then one for each biome, piece, `water` and `bedrock` that they did not name.
  VoxelMaterials materials;
  VoxelVolume volume;
  /// The piece whose model each added material draws, by its id.
  std::map<int, std::size_t> pieces;
};

/// A region of a world as voxels, each where the world has it: slopes become slants and corners, water liquid, and
/// scattered pieces mesh voxels. Throws an Error for a region that is empty or past the limit.
VoxelTerrain voxelize(const World& world, const Rect& region, const VoxelMaterials& given, unsigned threads,
                      Progress& progress);

/// What `voxelize` gives, without its voxels.
VoxelTerrain voxel_materials_of(const World& world, const VoxelMaterials& given);

}  // namespace underfoot
