#pragma once

#include <bit>
#include <cstring>

#include "voxel/volume.hpp"

namespace underfoot {

inline bool is_uniform(const std::uint32_t* row) {
  std::uint32_t differences = 0;
  for (int x = 0; x < chunk_side; ++x) differences |= row[x] ^ row[0];
  return differences == 0;
}

/// A bit for each voxel of a chunk that has yet to be dealt with.
struct VoxelBits {
  /// By y and z, with a bit for each x.
  std::array<std::array<std::uint32_t, chunk_side>, chunk_side> rows{};

  [[nodiscard]] bool has(const glm::ivec3& at) const {
    return ((at.x | at.y | at.z) & -chunk_side) == 0 && (rows[at.y][at.z] >> at.x & 1U) != 0;
  }
  void clear(const glm::ivec3& at) { rows[at.y][at.z] &= ~(1U << at.x); }

  /// Clears each mark and visits it, by y, then z, then x. The visit may clear later ones.
  template <typename Visit>
  void take_each(const Visit& visit) {
    for (int y = 0; y < chunk_side; ++y) {
      for (int z = 0; z < chunk_side; ++z) {
        for (std::uint32_t& row = rows[y][z]; row != 0;) {
          const int x = std::countr_zero(row);
          row &= row - 1;
          visit(glm::ivec3(x, y, z));
        }
      }
    }
  }

  /// Grows a rectangle from `at` along the first step and then the second, over marked voxels that are alike, and
  /// clears them. Returns how many steps it grew each way.
  template <typename IsAlike>
  glm::ivec2 take_run(const glm::ivec3& at, const std::array<glm::ivec3, 2>& steps, int step_count,
                      const IsAlike& is_alike) {
    glm::ivec2 grown(0);
    if (step_count == 0) return grown;
    for (glm::ivec3 next = at + steps[0]; has(next) && is_alike(next); next += steps[0], ++grown.x) clear(next);
    for (glm::ivec3 first = at + steps[1]; step_count > 1; first += steps[1], ++grown.y) {
      for (int along = 0; along <= grown.x; ++along) {
        if (!has(first + steps[0] * along) || !is_alike(first + steps[0] * along)) return grown;
      }
      for (int along = 0; along <= grown.x; ++along) clear(first + steps[0] * along);
    }
    return grown;
  }
};

}  // namespace underfoot
