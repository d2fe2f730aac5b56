#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "voxel/materials.hpp"
#include "voxel/volume.hpp"

namespace underfoot {

/// What a voxel file says, before the files that it names are read. A material database is one with no voxels.
struct VoxelFile {
  /// The file has either its own, or the path of a database.
  VoxelMaterials materials;
  std::string materials_file;
  /// What the volume begins as: saved chunks, else a world's ground, else nothing. A world adds materials either way.
  std::string chunks_file;
  std::string world_file;
  std::optional<Rect> region;
  /// Sets the file's `voxels`, in order. Throws an Error for an unknown material, shape or rotation.
  std::function<void(VoxelVolume&, const VoxelMaterials&)> apply;
};

/// Throws an Error for bad JSON, an unknown key or a bad material.
VoxelFile read_voxel_file(std::string_view text);

/// Sets one item of a voxel file's `voxels`.
void apply_voxel_edit(std::string_view json, VoxelVolume& volume, const VoxelMaterials& materials);
/// One such item, without its place.
Voxel read_voxel(std::string_view json, const VoxelMaterials& materials);
/// What `read_voxel` reads, on one line.
std::string write_voxel(const Voxel& voxel, const VoxelMaterials& materials);

/// A database's text with the members of the object `keys` set in one material, and all else as it was typed.
/// Throws an Error if it has no such material, or would be left with a bad one.
std::string edit_voxel_material(std::string text, const std::string& name, std::string_view keys);

}  // namespace underfoot
