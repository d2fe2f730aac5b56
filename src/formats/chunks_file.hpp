#pragma once

#include <string>
#include <string_view>

#include "voxel/materials.hpp"
#include "voxel/volume.hpp"

namespace underfoot {

/// A `.voxels` file: every chunk, and the names of the materials that they use.
std::string write_chunks(const VoxelVolume& volume, const VoxelMaterials& materials);

/// Whether the bytes begin as such a file does.
bool is_chunks_file(std::string_view bytes);

/// The materials that the file names, in grey.
VoxelMaterials materials_of_chunks(std::string_view bytes);

/// A material is found by its name or a former one, whatever its id. Throws an Error if the file is damaged or cut off,
/// or uses a material that is not found.
VoxelVolume read_chunks(std::string_view bytes, const VoxelMaterials& materials);

}  // namespace underfoot
