#include "formats/map_output.hpp"

#include <stb_image.h>

#include "base/hash.hpp"
#include "formats/glb_scene.hpp"
#include "formats/image.hpp"
#include "geometry/triangle_surface.hpp"

namespace underfoot {
namespace {

std::shared_ptr<const Material> material_of(const std::string& texture, const TextureImages& images) {
  Material material{{{"name", texture}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}}};
  Json& surface = material.json["pbrMetallicRoughness"];
  if (const auto image = images.find(texture); image != images.end()) {
    surface["baseColorTexture"]["index"] = 0;
    material.textures.push_back(
        {std::make_shared<const TextureImage>(TextureImage{image->second, texture_media_type(image->second)}), Json()});
    if (texture.starts_with('{')) material.json["alphaMode"] = "MASK";
  } else {
    const Vec3 color = stand_in_color(texture);
    surface["baseColorFactor"] = {color.x, color.y, color.z, 1};
  }
  return std::make_shared<const Material>(std::move(material));
}

}  // namespace

Vec3 stand_in_color(const std::string& texture) {
  const std::uint64_t seed = hash_text(0, texture);
  return Vec3(0.12 + 0.2 * unit(seed)) + 0.14 * Vec3(unit(hash(seed, 1)), unit(hash(seed, 2)), unit(hash(seed, 3)));
}

Vec2 size_of_texture(std::string_view bytes) {
  texture_media_type(bytes);
  int columns = 0;
  int rows = 0;
  if (stbi_info_from_memory(reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()),
                            &columns, &rows, nullptr) == 0) {
    throw Error("", "the texture's size cannot be read", "save it as a PNG or JPEG file");
  }
  return {columns, rows};
}

std::vector<MapModels::Body> with_materials(std::vector<MapBody> bodies, const TextureImages& images) {
  std::map<std::string, std::shared_ptr<const Material>> materials;
  std::vector<MapModels::Body> made;
  for (MapBody& body : bodies) {
    made.push_back({body.name, {}, std::move(body.solids), body.entity != nullptr && body.entity->moves()});
    for (auto& [texture, mesh] : body.meshes) {
      if (!materials[texture]) materials[texture] = material_of(texture, images);
      made.back().parts.push_back({std::move(mesh), materials[texture]});
    }
  }
  return made;
}

std::string write_map_glb(const MapModels& map) {
  GlbScene scene("map");
  for (const MapModels::Body& body : map.bodies) {
    const std::size_t node = scene.add(0, {{"name", body.name}});
    const Model model{body.name + "_mesh", body.parts};
    if (!model.parts.empty()) scene.add(node, {{"name", model.name}, {"mesh", scene.assets.add_mesh(model)}});
    for (const Solid& solid : body.solids) {
      if (const auto* hull = std::get_if<Polytope>(&solid.shape)) scene.add_collider(node, *hull);
      if (const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape))
        scene.add_collider(node, (*surface)->mesh());
    }
    scene.set_motion(node, {{"type", body.moves ? "kinematic" : "static"}});
  }
  for (const Model& prop : map.props) scene.add(0, {{"name", prop.name}, {"mesh", scene.assets.add_mesh(prop)}});
  return scene.finish();
}

}  // namespace underfoot
