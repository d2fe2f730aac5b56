#pragma once

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_int2.hpp>

#include "underfoot/base/grid.hpp"

// Patterns that fill a whole picture, and tile.
namespace underfoot {

/// Gradient noise from about -1 to 1, with so many `features` across and down. Each further octave has twice as many,
/// and `gain` times the strength.
Grid<float> noise_field(std::uint64_t seed, const glm::ivec2& size, glm::ivec2 features, int octaves,
                        float gain = 0.55F);

/// Where a texel lies among Voronoi cells. Lengths are in cells.
struct CellTexel {
  /// The same all over a cell, from 0 to 1.
  float random = 0;
  /// 0 on the wall between two cells.
  float to_wall = 0;
  glm::vec2 from_middle{0};
};

/// Noise bends the walls by about `warp` cells.
Grid<CellTexel> cell_field(std::uint64_t seed, const glm::ivec2& size, const glm::ivec2& cells, float warp);

}  // namespace underfoot
