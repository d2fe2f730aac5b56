#pragma once

#include "underfoot/brush/compile.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {

/// A PNG or JPEG file's bytes, by texture name.
using TextureImages = std::map<std::string, std::string>;

/// A .glb with a node for each body and prop, a material for each texture name, and collision that Godot reads.
std::string write_map_glb(std::span<const MapBody> bodies, std::span<const Model> props, const TextureImages& images);

/// A dull colour that follows from the name, for a texture that has no picture. Linear RGB.
Vec3 stand_in_color(const std::string& texture);

/// In texels. Throws an Error if it is no picture.
Vec2 size_of_texture(std::string_view bytes);

}  // namespace underfoot
