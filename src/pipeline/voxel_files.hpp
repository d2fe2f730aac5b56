#pragma once

#include <set>

#include "formats/voxel_output.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

/// In one volume that is built whole.
inline constexpr double built_voxels_limit_solids = 2e6;

struct LoadedVoxels {
  VoxelMaterials materials;
  VoxelAssets assets;
  VoxelVolume volume;
  Warnings warnings;
  /// Every file that was read.
  std::set<std::string> inputs;
};

/// Reads a voxel file with all that it names, or saved chunks. `materials_path`, unless it is empty, is the database
/// for those. Throws an Error for bad input.
LoadedVoxels load_voxels(const std::string& path, const std::string& materials_path, const FileReader& files,
                         unsigned threads, Progress& progress);

/// Throws an Error past the limit.
BuiltVoxels build_voxels(const LoadedVoxels& loaded, unsigned threads, Progress& progress);

}  // namespace underfoot
