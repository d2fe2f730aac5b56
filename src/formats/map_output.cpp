#include "underfoot/formats/map_output.hpp"

#include <stb_image.h>

#include "formats/glb_scene.hpp"
#include "underfoot/base/hash.hpp"
#include "underfoot/formats/image.hpp"
#include "underfoot/geometry/triangle_surface.hpp"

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

std::string write_map_glb(std::span<const MapBody> bodies, std::span<const Model> props, const TextureImages& images) {
  GlbScene scene("map");
  std::map<std::string, std::shared_ptr<const Material>> materials;
  for (const MapBody& body : bodies) {
    const std::size_t node = scene.add(0, {{"name", body.name}});
    Model model{body.name + "_mesh"};
    for (const auto& [texture, mesh] : body.meshes) {
      if (!materials[texture]) materials[texture] = material_of(texture, images);
      model.parts.push_back({mesh, materials[texture]});
    }
    if (!model.parts.empty()) scene.add(node, {{"name", model.name}, {"mesh", scene.assets.add_mesh(model)}});
    for (const Solid& solid : body.solids) {
      if (const auto* hull = std::get_if<Polytope>(&solid.shape)) scene.add_collider(node, *hull);
      if (const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape))
        scene.add_collider(node, (*surface)->mesh());
    }
    const bool moves = body.entity != nullptr && body.entity->moves();
    scene.set_motion(node, {{"type", moves ? "kinematic" : "static"}});
  }
  for (const Model& prop : props) scene.add(0, {{"name", prop.name}, {"mesh", scene.assets.add_mesh(prop)}});
  return scene.finish();
}

}  // namespace underfoot
