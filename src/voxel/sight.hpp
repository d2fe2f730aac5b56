#pragma once

#include "voxel/bits.hpp"
#include "voxel/forms.hpp"
#include "voxel/materials.hpp"

namespace underfoot {

/// What is drawn in each voxel of a chunk, and in those that touch it.
class ChunkSight {
 public:
  /// A bit for each x.
  struct Row {
    std::uint32_t full = 0;
    /// Any form, the full one too.
    std::uint32_t drawn = 0;
    std::uint32_t liquid = 0;
  };

  ChunkSight(const ChunkView& view, const VoxelMaterials& materials);

  /// `at` may be one step outside the chunk.
  [[nodiscard]] std::uint8_t form(const glm::ivec3& at) const {
    return looks_[at.y + 1][at.z + 1][at.x + 1] & form_bits;
  }
  [[nodiscard]] const Row& row(int y, int z) const { return rows_[y + 1][z + 1]; }
  /// In the chunk or beside it.
  [[nodiscard]] bool has_liquid() const { return (all_looks_ & liquid_bit) != 0; }
  /// For each voxel of a row, its neighbour on one side.
  [[nodiscard]] Row row_beside(int y, int z, int side) const {
    if (side >= 2) return row(y + step_to(side).y, z + step_to(side).z);
    const Row& own = row(y, z);
    const Row end = bit_of(looks_[y + 1][z + 1][side == 0 ? 0 : chunk_side + 1], side == 0 ? 0 : chunk_side - 1);
    const auto moved = [&](std::uint32_t bits) { return side == 0 ? bits << 1U : bits >> 1U; };
    return {moved(own.full) | end.full, moved(own.drawn) | end.drawn, moved(own.liquid) | end.liquid};
  }

  /// Those whose material's mesh is drawn.
  VoxelBits meshes;

 private:
  static constexpr std::uint8_t form_bits = 127;
  static constexpr std::uint8_t liquid_bit = 128;
  static constexpr std::size_t padded = chunk_side + 2;

  static Row bit_of(std::uint8_t look, int x) {
    const std::uint8_t form = look & form_bits;
    return {static_cast<std::uint32_t>(form == Forms::full) << x, static_cast<std::uint32_t>(form != Forms::empty) << x,
            static_cast<std::uint32_t>(look >> 7U) << x};
  }
  /// Its form and liquid, and above them whether it has a mesh.
  std::uint32_t look_of(std::uint32_t word);
  /// Returns which have meshes.
  std::uint32_t read_row(const VoxelLayer* layer, int from_z, int y, int z);

  const Forms& forms_ = forms();
  const VoxelMaterials& materials_;
  std::uint32_t all_looks_ = 0;
  /// Words that were met lately, each with its look.
  std::array<std::array<std::uint32_t, 2>, 256> recent_{};
  std::array<std::array<std::array<std::uint8_t, padded>, padded>, padded> looks_{};
  std::array<std::array<Row, padded>, padded> rows_{};
};

}  // namespace underfoot
