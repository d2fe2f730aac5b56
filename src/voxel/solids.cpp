#include "voxel/bits.hpp"
#include "voxel/forms.hpp"
#include "voxel/mesher.hpp"

namespace underfoot {
namespace {

/// Sorts the voxels that collide into cubes and other shapes.
void mark(const VoxelChunk& chunk, VoxelBits& cubes, VoxelBits& shaped) {
  const Forms& table = forms();
  for (int y = 0; y < chunk_side; ++y) {
    for (std::size_t z = 0; z < chunk_side && chunk[y]; ++z) {
      const std::uint32_t* row = &chunk[y]->words[z * chunk_side];
      const int count = is_uniform(row) ? 1 : chunk_side;
      std::uint32_t full = 0;
      std::uint32_t other = 0;
      for (int x = 0; x < count; ++x) {
        const std::uint8_t form = table.solid_form(row[x]);
        full |= static_cast<std::uint32_t>(form == Forms::full) << x;
        other |= static_cast<std::uint32_t>(form > Forms::full) << x;
      }
      cubes.rows[y][z] = count == 1 ? 0 - full : full;
      shaped.rows[y][z] = count == 1 ? 0 - other : other;
    }
  }
}

/// The size of the largest box that grows from `at` along x, then z, then y.
glm::ivec3 take_box(VoxelBits& cubes, const glm::ivec3& at) {
  glm::ivec3 end = at + 1;
  cubes.rows[at.y][at.z] |= 1U << at.x;
  end.x = at.x + std::countr_one(cubes.rows[at.y][at.z] >> at.x);
  const std::uint32_t run = ~0U >> (chunk_side - end.x + at.x) << at.x;
  const auto has_run = [&](std::uint32_t row) { return (row & run) == run; };
  while (end.z < chunk_side && has_run(cubes.rows[at.y][end.z])) ++end.z;
  while (end.y < chunk_side &&
         std::all_of(cubes.rows[end.y].begin() + at.z, cubes.rows[end.y].begin() + end.z, has_run)) {
    ++end.y;
  }
  for (int y = at.y; y < end.y; ++y) {
    for (int z = at.z; z < end.z; ++z) cubes.rows[y][z] &= ~run;
  }
  return end - at;
}

void for_each_solid(const VoxelChunk& chunk, const auto& visit_box, const auto& visit_run) {
  const Forms& table = forms();
  VoxelBits cubes;
  VoxelBits shaped;
  mark(chunk, cubes, shaped);
  cubes.take_each([&](const glm::ivec3& at) { visit_box(at, take_box(cubes, at)); });
  const auto form_at = [&](const glm::ivec3& at) {
    return table.solid_form(chunk[at.y]->words[at.z * chunk_side + at.x]);
  };
  shaped.take_each([&](const glm::ivec3& at) {
    const std::uint8_t form = form_at(at);
    const auto is_alike = [&](const glm::ivec3& other) { return form_at(other) == form; };
    for (const FormPiece& piece : table.all[form].pieces)
      visit_run(piece, at, shaped.take_run(at, piece.steps, piece.step_count, is_alike));
  });
}

}  // namespace

std::vector<Polytope> solids_of(const VoxelChunk& chunk) {
  std::vector<Polytope> solids;
  const auto add_box = [&](const glm::ivec3& at, const glm::ivec3& size) {
    std::vector<Vec3>& points = solids.emplace_back(std::vector<Vec3>(8)).points;
    for (int corner = 0; corner < 8; ++corner)
      points[corner] = at + size * glm::ivec3(corner % 2, corner / 2 % 2, corner / 4);
  };
  for_each_solid(chunk, add_box, [&](const FormPiece& piece, const glm::ivec3& at, const glm::ivec2& grown) {
    const Vec3 stretch = 1 + piece.steps[0] * grown.x + piece.steps[1] * grown.y;
    for (Vec3& point : solids.emplace_back(piece.polytope.points).points) point = point * stretch + Vec3(at);
  });
  return solids;
}

std::size_t count_solid_faces(const VoxelChunk& chunk) {
  std::size_t faces = 0;
  for_each_solid(
      chunk, [&](const auto&... /*box*/) { faces += 6; },
      [&](const FormPiece& piece, const auto&... /*run*/) { faces += piece.polytope.planes.size(); });
  return faces;
}

}  // namespace underfoot
