#pragma once

#include <array>
#include <cstdint>

#include "underfoot/base/grid.hpp"

namespace underfoot {

inline constexpr int island_texture_limit = 4096;

/// What the island shaders sample. Both tile, and hold data rather than sRGB colour.
struct IslandTextures {
  using Texel = std::array<std::uint8_t, 4>;

  /// Perlin noise with 4, 12, 32 and 80 features across, one to a channel.
  Grid<Texel> noise;
  /// The normal of bumps made of the same noise: red follows the columns and green the rows.
  Grid<Texel> normals;
};

/// Throws an Error unless `size` is from 128 to the limit.
IslandTextures make_island_textures(int size, std::uint64_t seed, unsigned threads);

}  // namespace underfoot
