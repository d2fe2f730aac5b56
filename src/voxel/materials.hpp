#pragma once

#include <string>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/base/names.hpp"
#include "voxel/voxel.hpp"

namespace underfoot {

struct VoxelMaterial {
  std::string name;
  /// What a voxel of it is unless it says otherwise. `material` is its id.
  VoxelFields usual{};
  Color color{160, 160, 160};
  /// A picture that covers a metre, and is multiplied by the colour.
  std::string texture{};
  /// A model that is drawn in place of the shape, with its origin on the middle of the voxel's floor.
  std::string mesh{};
  double mesh_scale = 1;
  /// Saved chunks that use one of these get this material.
  std::vector<std::string> former_names{};

  [[nodiscard]] int id() const { return usual.material; }
  [[nodiscard]] bool is_liquid() const { return usual.background == Background::liquid && !usual.is_drawn; }
};

/// The material database.
class VoxelMaterials {
 public:
  /// Throws an Error, at `materials[n]`, for a bad value or a repeated id or name.
  explicit VoxelMaterials(std::vector<VoxelMaterial> materials = {});

  [[nodiscard]] const std::vector<VoxelMaterial>& all() const { return all_; }
  /// In the order of `all`.
  [[nodiscard]] const Names& names() const { return names_; }
  /// Null if there is none.
  [[nodiscard]] const VoxelMaterial* find(int id) const {
    return id >= 0 && id <= voxel_material_limit && index_of_[id] >= 0 ? &all_[index_of_[id]] : nullptr;
  }
  /// Throws an Error unless the voxel is plain air, or all its fields exist.
  void require_known(const Voxel& voxel) const;

 private:
  std::vector<VoxelMaterial> all_;
  Names names_;
  std::vector<int> index_of_;
};

}  // namespace underfoot
