#include "voxel/voxel.hpp"

#include "underfoot/base/error.hpp"
#include "voxel/forms.hpp"

namespace underfoot {

Voxel Voxel::of(const VoxelFields& fields, std::uint32_t data) {
  const auto bits = [](const char* key, auto field, std::size_t count) {
    const auto value = static_cast<std::uint32_t>(field);
    if (value >= count) require_within(key, static_cast<int>(field), {0, static_cast<double>(count - 1)});
    return value;
  };
  return {bits("background", fields.background, background_names.size()) | (fields.collides ? 8U : 0U) |
              (fields.is_drawn ? 16U : 0U) | bits("shape", fields.shape, voxel_shape_names.size()) << 6U |
              bits("collision_rotation", fields.collision_rotation, voxel_rotation_count) << 11U |
              bits("visual_rotation", fields.visual_rotation, voxel_rotation_count) << 16U |
              bits("material", fields.material, voxel_material_limit + 1) << 21U,
          data};
}

Mat3 voxel_rotation(int rotation) {
  const std::array<Vec3, 6> tips{Vec3(0), {180, 0, 0}, {90, 0, 0}, {-90, 0, 0}, {0, 0, -90}, {0, 0, 90}};
  return rotation_deg(tips.at(rotation / 4)) * rotation_deg({0, 90 * (rotation % 4), 0});
}

std::vector<Polytope> solids_of(const Voxel& voxel) {
  std::vector<Polytope> solids;
  for (const FormPiece& piece : forms().all[forms().solid_form(voxel.word)].pieces) solids.push_back(piece.polytope);
  return solids;
}

}  // namespace underfoot
