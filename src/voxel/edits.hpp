#pragma once

#include "voxel/volume.hpp"

namespace underfoot {

/// What was changed in a volume after it was read, apart from the volume, so that it can be laid over a newer one.
struct VoxelEdits {
  /// Not empty at each voxel that was changed, which may now be air.
  VoxelVolume changed;
  /// What each of those is now.
  VoxelVolume voxels;
};

/// Where `edited` differs from `original`, and wherever is `known` to have been changed. Chunks and layers that the
/// two still share cost nothing.
VoxelEdits edits_between(const VoxelVolume& original, const VoxelVolume& edited, const VoxelVolume& known);

/// Throws an Error past a limit.
VoxelVolume with_edits(VoxelVolume volume, const VoxelEdits& edits);

}  // namespace underfoot
