#include "formats/simple_materials.hpp"

#include "formats/image.hpp"
#include "formats/material.hpp"

namespace underfoot {

std::shared_ptr<const Material> textured_material(const std::string& name, std::string picture) {
  std::string type = texture_media_type(picture);
  return std::make_shared<Material>(
      Json{{"name", name}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}}}},
      std::vector<Texture>{{std::make_shared<TextureImage>(std::move(picture), std::move(type))}});
}

std::shared_ptr<const Material> liquid_material(bool for_vertex_colors) {
  const Json color = for_vertex_colors ? Json{1, 1, 1, 0.75} : Json{0.03, 0.16, 0.3, 0.75};
  return std::make_shared<Material>(
      Json{{"name", "liquid"},
           {"alphaMode", "BLEND"},
           {"doubleSided", true},
           {"pbrMetallicRoughness", {{"baseColorFactor", color}, {"metallicFactor", 0}, {"roughnessFactor", 0.15}}}},
      std::vector<Texture>{});
}

}  // namespace underfoot
