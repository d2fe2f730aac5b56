#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "formats/json.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {

struct TextureImage {
  std::string bytes;
  std::string media_type;
  /// If it has one, it stays beside the model and its bytes are not used.
  std::string file_name{};
};

struct Texture {
  std::shared_ptr<const TextureImage> image;
  /// A glTF sampler, or null.
  Json sampler;
};

/// A glTF material with all its extensions. Its texture indices count in `textures`.
struct Material {
  Json json;
  std::vector<Texture> textures;
};

/// Calls `visit` with each use of a texture in a material. glTF keeps them under keys that end in "Texture".
template <typename Visit>
void for_each_texture_use(Json& json, const Visit& visit) {
  if (!json.is_object()) return;
  for (auto& [key, value] : json.get_ref<Json::object_t&>()) {
    if (key == "extras") continue;
    if (key.ends_with("Texture") && value.contains("index")) visit(value);
    for_each_texture_use(value, visit);
  }
}

}  // namespace underfoot
