#include "formats/ground_maps.hpp"

#include <bit>

#include "formats/image.hpp"
#include "formats/maps.hpp"
#include "terrain/ground_textures.hpp"

namespace underfoot {
namespace {

constexpr int built_in_side_px = 1024;

bool is_opaque(const Texels& texels) {
  return std::ranges::all_of(texels.values, [](const Rgba& texel) { return texel.w == 255; });
}

}  // namespace

int side_px_for(std::span<const GroundMaterial> materials) {
  int side_px = 4;
  for (const GroundMaterial& material : materials) {
    const auto& albedo = material.maps[GroundMaterial::albedo];
    const glm::ivec2 size = albedo ? picture_size(*albedo) : glm::ivec2(built_in_side_px);
    side_px = std::max({side_px, size.x, size.y});
  }
  return std::min(static_cast<int>(std::bit_ceil(1U * side_px)), materials.size() > 8 ? 1024 : 2048);
}

SurfaceMaps ground_maps_of(const GroundMaterial& material, int side_px) {
  using enum GroundMaterial::Map;
  if (!material.maps[albedo]) return built_in_ground_maps(material.name, side_px);
  const auto read = [&](GroundMaterial::Map map) {
    return material.maps[map] ? resized(read_texels(*material.maps[map]), side_px, side_px) : Texels();
  };
  SurfaceMaps made{read(albedo), read(normal)};
  if (!material.maps[normal]) made.normal = {side_px, side_px, {128, 128, 255, 255}};
  const bool lacks_height = is_opaque(made.albedo);
  const Texels heights = read(height);
  const Texels roughnesses = read(roughness);
  const Texels occlusions = read(occlusion);
  for (std::size_t at = 0; at < made.albedo.values.size(); ++at) {
    Rgba& color = made.albedo.values[at];
    Rgba& slant = made.normal.values[at];
    // What is lighter mostly stands higher.
    if (lacks_height) color.w = static_cast<std::uint8_t>((color.x + 2 * color.y + color.z) / 4);
    if (material.maps[height]) color.w = heights.values[at].x;
    // Green is where glTF packs roughness, and a grey picture has it there too.
    if (material.maps[roughness]) slant.w = roughnesses.values[at].y;
    if (material.maps[occlusion])
      color = Rgba(glm::vec3(color) * std::sqrt(static_cast<float>(occlusions.values[at].x) / 255), color.w);
    if (material.flip_normal_y) slant.y = 255 - slant.y;
  }
  return made;
}

}  // namespace underfoot
