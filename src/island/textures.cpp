#include "island/textures.hpp"

#include "base/noise.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr std::array<int, 4> features{4, 12, 32, 80};
/// Of each channel's bumps, as a share of the texture's width.
constexpr std::array<double, 4> heights{0.04, 0.022, 0.008, 0.002};

std::uint8_t to_byte(double minus_one_to_one) {
  return static_cast<std::uint8_t>(std::clamp(minus_one_to_one * 127.5 + 128, 0.0, 255.0));
}

}  // namespace

IslandTextures make_island_textures(int size, std::uint64_t seed, unsigned threads) {
  require_within("texture_size", size, {128, island_texture_limit});
  IslandTextures made{{size, size}, {size, size}};
  // Slopes taken from eight bits would be terraced.
  Grid<float> bumps(size, size);
  parallel_for(size, threads, [&](std::size_t index) {
    const auto row = static_cast<int>(index);
    for (int column = 0; column < size; ++column) {
      for (int channel = 0; channel < 4; ++channel) {
        const double value =
            tiling_noise(hash(seed, channel), (Vec2(column, row) + 0.5) / static_cast<double>(size), features[channel]);
        made.noise.at(column, row)[channel] = to_byte(value);
        bumps.at(column, row) += static_cast<float>(value * heights[channel]);
      }
    }
  });
  parallel_for(size, threads, [&](std::size_t index) {
    const auto row = static_cast<int>(index);
    for (int column = 0; column < size; ++column) {
      const Vec3 normal = glm::normalize(
          Vec3(bumps.at((column + size - 1) % size, row) - bumps.at((column + 1) % size, row),
               bumps.at(column, (row + size - 1) % size) - bumps.at(column, (row + 1) % size), 2.0 / size));
      made.normals.at(column, row) = {to_byte(normal.x), to_byte(normal.y), to_byte(normal.z), 255};
    }
  });
  return made;
}

}  // namespace underfoot
