#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "texture/texels.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {

/// A material's textures. `orm` packs occlusion, roughness and metal.
enum class MapKind : std::uint8_t { color, normal, orm };
/// By `MapKind`.
template <typename Value>
using ByMap = std::array<Value, 3>;

/// A glTF material whose PNG files, of these names, stay beside the model.
std::shared_ptr<const Material> material_of_files(const std::string& name, const ByMap<std::string>& file_names);

/// A two-sided glTF material that shows where its alpha is over a half. It may have no normal map.
std::shared_ptr<const Material> cutout_material(const std::string& name, const SurfaceMaps& maps, bool repeats = false);

/// The encoded images, which point into `material`. One that it lacks is empty.
ByMap<std::string_view> maps_of(const Material& material);
/// What has less alpha is cut away. 0 if it is opaque.
float cutoff_of(const Material& material);
/// Every image that it has, under any key.
std::vector<std::string_view> images_of(const Material& material);
/// The same material with no texture at all.
std::shared_ptr<const Material> without_textures(const Material& material);

/// For colours, for colours with alpha, and for normals.
enum class Compression : std::uint8_t { bc1, bc3, bc5 };

/// A texture as video cards read it, with mipmaps down to one texel.
struct CompressedMap {
  int columns = 0;
  int rows = 0;
  std::string blocks;
};

/// Its sides are rounded up to powers of two. With a `cutoff`, as much of each mipmap has that alpha as of the first.
CompressedMap compress_map(Texels picture, Compression compression, double cutoff = 0);

Texels resized(Texels picture, int columns, int rows);

}  // namespace underfoot
