#include "world/voxel_palette.hpp"

namespace underfoot {
namespace {

/// Finds materials by name, and adds those that are missing.
class MaterialList {
 public:
  explicit MaterialList(const VoxelMaterials& given) : given_(given), all_(given.all()) {}

  /// A namesake serves only if it is of the same kind: a block of grass does not stand for a tuft.
  VoxelFields usual(VoxelMaterial wanted) {
    for (;; wanted.name += '_') {
      if (const auto index = given_.names().find(wanted.name)) {
        const VoxelMaterial& own = all_[*index];
        if (own.mesh.empty() == wanted.mesh.empty() && own.is_liquid() == wanted.is_liquid()) return own.usual;
      } else if (std::ranges::count(all_, wanted.name, &VoxelMaterial::name) == 0) {
        break;
      }
    }
    while (given_.find(++last_id_) != nullptr) continue;
    require_at_most("terrain", last_id_, voxel_material_limit, "materials", "use fewer pieces or biomes");
    wanted.usual.material = last_id_;
    return all_.emplace_back(std::move(wanted)).usual;
  }

  [[nodiscard]] const std::vector<VoxelMaterial>& all() const { return all_; }

 private:
  const VoxelMaterials& given_;
  std::vector<VoxelMaterial> all_;
  int last_id_ = 0;
};

/// A tree keeps its model's size. Anything else that is solid shrinks to the voxel that it collides as.
VoxelMaterial material_of(const Scatter& scatter, std::size_t index) {
  const Piece& piece = scatter.kit()[index];
  VoxelMaterial material{.name = piece.id, .usual = {.collides = !scatter.solids_of(index).empty()}, .mesh = piece.id};
  if (!material.usual.collides || is_tree(piece)) return material;
  material.mesh_scale = std::clamp(std::min(0.62 / piece.footprint_m, 1.05 / piece.height_m), 0.001, 1000.0);
  const double height_m = piece.height_m * material.mesh_scale;
  const VoxelShape low = height_m > 0.37 ? VoxelShape::half : VoxelShape::quarter;
  material.usual.shape = height_m > 0.75 ? VoxelShape::full : low;
  return material;
}

}  // namespace

VoxelPalette::VoxelPalette(const World& world, const VoxelMaterials& given) {
  MaterialList list(given);
  const Biomes& all_biomes = world.scatter.biomes();
  for (std::size_t biome = 0; biome < all_biomes.all().size(); ++biome) {
    biomes.push_back(list.usual({.name = all_biomes.all()[biome].name, .color = all_biomes.color(biome)}).material);
  }
  bedrock = Voxel::of({.material = list.usual({.name = "bedrock", .color = {118, 114, 110}}).material});
  const VoxelFields liquid{.background = Background::liquid, .collides = false, .is_drawn = false};
  water = Voxel::of(list.usual({.name = "water", .usual = liquid, .color = {52, 112, 150}}));
  for (std::size_t piece = 0; piece < world.scatter.kit().size(); ++piece) {
    const std::size_t known = list.all().size();
    pieces.push_back(list.usual(material_of(world.scatter, piece)));
    if (list.all().size() > known) terrain.pieces[pieces.back().material] = piece;
  }
  terrain.materials = VoxelMaterials(list.all());
}

VoxelTerrain voxel_materials_of(const World& world, const VoxelMaterials& given) {
  return VoxelPalette(world, given).terrain;
}

}  // namespace underfoot
