#include "formats/maps.hpp"

#include "formats/image.hpp"
#include "formats/material.hpp"

namespace underfoot {
namespace {

void drop_textures(Json& json) {
  if (!json.is_object()) return;
  Json kept = Json::object();
  for (auto& [key, value] : json.get_ref<Json::object_t&>()) {
    if (key.ends_with("Texture")) continue;
    drop_textures(value);
    kept[key] = std::move(value);
  }
  json = std::move(kept);
}

}  // namespace

std::shared_ptr<const Material> material_of_files(const std::string& name, const ByMap<std::string>& file_names) {
  const auto texture = [](MapKind kind) { return Json{{"index", static_cast<int>(kind)}}; };
  Material material{
      {{"name", name},
       {"pbrMetallicRoughness",
        {{"baseColorTexture", texture(MapKind::color)}, {"metallicRoughnessTexture", texture(MapKind::orm)}}},
       {"normalTexture", texture(MapKind::normal)},
       {"occlusionTexture", texture(MapKind::orm)}}};
  for (const std::string& file_name : file_names) {
    material.textures.push_back({std::make_shared<const TextureImage>(TextureImage{"", "image/png", file_name})});
  }
  return std::make_shared<const Material>(std::move(material));
}

std::shared_ptr<const Material> cutout_material(const std::string& name, const SurfaceMaps& maps, bool repeats) {
  constexpr int clamp_to_edge = 33071;
  Material material{{{"name", name},
                     {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}}},
                     {"alphaMode", "MASK"},
                     {"doubleSided", true}}};
  if (!maps.normal.values.empty()) material.json["normalTexture"] = {{"index", 1}};
  for (const Texels* texels : {&maps.albedo, &maps.normal}) {
    if (texels->values.empty()) continue;
    material.textures.push_back(
        {std::make_shared<const TextureImage>(TextureImage{write_png(six_bits_of(*texels)), "image/png"}),
         repeats ? Json() : Json{{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}}});
  }
  return std::make_shared<const Material>(std::move(material));
}

ByMap<std::string_view> maps_of(const Material& material) {
  const auto image_at = [&](const char* path) -> std::string_view {
    const Json::json_pointer pointer(path);
    if (!material.json.contains(pointer)) return {};
    return material.textures.at(material.json.at(pointer).get<std::size_t>()).image->bytes;
  };
  return {image_at("/pbrMetallicRoughness/baseColorTexture/index"), image_at("/normalTexture/index"),
          image_at("/pbrMetallicRoughness/metallicRoughnessTexture/index")};
}

float cutoff_of(const Material& material) {
  const Json& json = material.json;
  if (!json.contains("alphaMode") || json.at("alphaMode") == "OPAQUE") return 0;
  const bool has_own =
      json.at("alphaMode") == "MASK" && json.contains("alphaCutoff") && json.at("alphaCutoff").is_number();
  return has_own ? std::clamp(json.at("alphaCutoff").get<float>(), 0.0F, 1.0F) : 0.5F;
}

std::vector<std::string_view> images_of(const Material& material) {
  std::vector<std::string_view> images;
  images.reserve(material.textures.size());
  for (const Texture& texture : material.textures) images.emplace_back(texture.image->bytes);
  return images;
}

std::shared_ptr<const Material> without_textures(const Material& material) {
  Material bare{material.json};
  drop_textures(bare.json);
  return std::make_shared<const Material>(std::move(bare));
}

}  // namespace underfoot
