#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/color.hpp"

namespace underfoot {

/// A world has at most this many sets of ground textures.
inline constexpr std::size_t ground_material_limit = 32;

/// What a biome's ground is made of. It is only drawn and asked about, and moves no piece.
struct GroundMaterial {
  /// Indices into `maps`.
  enum Map : std::uint8_t { albedo, normal, height, roughness, occlusion, map_count };

  /// With no `albedo`, it is that of a built-in material.
  std::string name;
  /// PNG or JPEG files, by `Map`. Any may be null. The alpha of `albedo` stands in for `height`, and that of `normal`
  /// for `roughness`.
  std::array<std::shared_ptr<const std::string>, map_count> maps{};
  /// The normal map's green points down, as DirectX has it.
  bool flip_normal_y = false;
  /// The textures are tinted until this is their mean.
  std::optional<Color> color{};
  /// How wide the textures are on the ground.
  double tile_m = 3;
  /// How thick the blades of grass stand, from 0 to 1, and how tall.
  double grass = 0;
  /// See `grass`.
  double grass_height_m = 0.4;

  /// Whether the two can share one set of textures, though their tints differ.
  [[nodiscard]] bool has_same_textures(const GroundMaterial& other) const {
    return maps == other.maps && flip_normal_y == other.flip_normal_y && (maps[albedo] || name == other.name);
  }

  bool operator==(const GroundMaterial&) const = default;
};

/// Grass, forest floor, dirt, gravel, sand, mud, rock and snow.
const std::vector<GroundMaterial>& built_in_ground_materials();

}  // namespace underfoot
