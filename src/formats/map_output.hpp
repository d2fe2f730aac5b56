#pragma once

#include "brush/compile.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {

/// A PNG or JPEG file's bytes, by texture name.
using TextureImages = std::map<std::string, std::string>;

/// A map as it is drawn and collided with.
struct MapModels {
  struct Body {
    std::string name;
    std::vector<Part> parts;
    std::vector<Solid> solids;
    bool moves = false;
  };

  std::vector<Body> bodies;
  std::vector<Model> props{};
  std::size_t textures = 0;
  Warnings warnings{};
};

/// With a material for each texture name.
std::vector<MapModels::Body> with_materials(std::vector<MapBody> bodies, const TextureImages& images);

/// A .glb with a node for each body and prop, and collision that Godot reads.
std::string write_map_glb(const MapModels& map);

/// A dull colour that follows from the name, for a texture that has no picture. Linear RGB.
Vec3 stand_in_color(const std::string& texture);

/// In texels. Throws an Error if it is no picture.
Vec2 size_of_texture(std::string_view bytes);

}  // namespace underfoot
