#include "voxel/sight.hpp"

namespace underfoot {

inline std::uint32_t ChunkSight::look_of(std::uint32_t word) {
  auto& [known, look] = recent_[word * 0x9e3779b1U >> 24U];
  if (known == word) return look;
  known = word;
  const VoxelFields fields = Voxel{word}.fields();
  const VoxelMaterial* material = materials_.find(fields.material);
  const bool has_mesh = fields.is_drawn && material != nullptr && !material->mesh.empty();
  const std::uint8_t form = forms_.form_of(fields, fields.is_drawn && !has_mesh, fields.visual_rotation);
  look = form | (fields.background == Background::liquid && form != Forms::full ? liquid_bit : 0U) |
         (has_mesh ? 256U : 0U);
  all_looks_ |= look;
  return look;
}

std::uint32_t ChunkSight::read_row(const VoxelLayer* layer, int from_z, int y, int z) {
  if (layer == nullptr) return 0;
  const std::uint32_t* words = &layer->words[static_cast<std::size_t>(from_z) * chunk_side];
  std::uint8_t* looks = &looks_[y + 1][z + 1][1];
  if (is_uniform(words)) {
    const std::uint32_t look = look_of(words[0]);
    std::memset(looks, static_cast<std::uint8_t>(look), chunk_side);
    const Row first = bit_of(looks[0], 0);
    rows_[y + 1][z + 1] = {0 - first.full, 0 - first.drawn, 0 - first.liquid};
    return 0 - (look >> 8U);
  }
  std::uint32_t meshes_here = 0;
  for (int x = 0; x < chunk_side; ++x) {
    const std::uint32_t look = look_of(words[x]);
    looks[x] = static_cast<std::uint8_t>(look);
    meshes_here |= (look >> 8U) << x;
  }
  // Eight looks at a time: each test leaves its answer in the top bit of a byte, and a product gathers those.
  constexpr std::uint64_t ones = 0x0101010101010101;
  Row row;
  for (int x = 0; x < chunk_side; x += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, looks + x, sizeof eight);
    const auto gathered = [&](std::uint64_t tops) {
      return static_cast<std::uint32_t>((tops >> 7U & ones) * 0x0102040810204080 >> 56U) << x;
    };
    const std::uint64_t own_forms = eight & form_bits * ones;
    row.drawn |= gathered(own_forms + form_bits * ones);
    row.full |= gathered(~((own_forms ^ Forms::full * ones) + form_bits * ones));
    row.liquid |= gathered(eight);
  }
  rows_[y + 1][z + 1] = row;
  return meshes_here;
}

ChunkSight::ChunkSight(const ChunkView& view, const VoxelMaterials& materials) : materials_(materials) {
  constexpr int last = chunk_side - 1;
  const auto layer_beside = [&](int side, int y) {
    return view.beside[side] ? (*view.beside[side])[y].get() : nullptr;
  };
  for (int z = 0; z < chunk_side; ++z) {
    read_row(layer_beside(2, last), z, -1, z);
    read_row(layer_beside(3, 0), z, chunk_side, z);
  }
  for (int y = 0; y < chunk_side; ++y) {
    const VoxelLayer* own = (*view.own)[y].get();
    if (own == nullptr) continue;
    for (int z = 0; z < chunk_side; ++z) meshes.rows[y][z] = read_row(own, z, y, z);
    read_row(layer_beside(4, y), last, y, -1);
    read_row(layer_beside(5, y), 0, y, chunk_side);
    for (int side = 0; side < 2; ++side) {
      const VoxelLayer* layer = layer_beside(side, y);
      for (std::size_t z = 0; z < chunk_side && layer != nullptr; ++z) {
        looks_[y + 1][z + 1][side == 0 ? 0 : chunk_side + 1] =
            static_cast<std::uint8_t>(look_of(layer->words[z * chunk_side + (side == 0 ? last : 0)]));
      }
    }
  }
}

}  // namespace underfoot
