#include "voxel/materials.hpp"

#include "underfoot/base/error.hpp"

namespace underfoot {

VoxelMaterials::VoxelMaterials(std::vector<VoxelMaterial> materials)
    : all_(std::move(materials)), index_of_(voxel_material_limit + 1, -1) {
  require_at_most("materials", static_cast<double>(all_.size()), voxel_material_limit + 1, "materials");
  names_ = names_of("material", all_, &VoxelMaterial::name);
  for (std::size_t index = 0; index < all_.size(); ++index) {
    const VoxelMaterial& material = all_[index];
    const std::string place = indexed("materials", index);
    require_within(place + ".id", material.id(), {0, voxel_material_limit});
    require_within(place + ".mesh_scale", material.mesh_scale, {0.001, 1000});
    if (material.name.empty()) throw Error(place + ".name", "the material has no name", "give it one");
    if (names_.find(material.name) != index) {
      throw Error(place + ".name", "\"" + material.name + "\" names an earlier material too", "give each its own name");
    }
    if (const VoxelMaterial* earlier = find(material.id())) {
      throw Error(place + ".id", "\"" + earlier->name + "\" has this id too", "give each its own");
    }
    index_of_[material.id()] = static_cast<int>(index);
  }
}

void VoxelMaterials::require_known(const Voxel& voxel) const {
  const VoxelFields fields = voxel.fields();
  if (Voxel::of(fields).word != voxel.word)
    throw Error("voxel", "its reserved bit is set", "keep your own bits in its data");
  if (voxel.word == 0 || find(fields.material) != nullptr) return;
  throw Error("material", "no material has the id " + std::to_string(fields.material), "add it to the database");
}

}  // namespace underfoot
