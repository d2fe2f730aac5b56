#include "formats/glb_scene.hpp"

#include "formats/json_write.hpp"
#include "geometry/hull.hpp"
#include "geometry/shared_polytopes.hpp"

namespace underfoot {

GlbScene::GlbScene(const std::string& root_name) : nodes_(Json::array({{{"name", without_import_hints(root_name)}}})) {}

std::size_t GlbScene::add(std::size_t parent, Json node) {
  node["name"] = without_import_hints(node["name"]);
  nodes_[parent]["children"].push_back(nodes_.size());
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

void GlbScene::add_collider(std::size_t body, const Polytope& hull) {
  if (const std::optional<Mesh> mesh = convex_hull(hull.points)) add_shape(body, "convex", "Hull", *mesh);
}

void GlbScene::add_collider(std::size_t body, const Mesh& triangles) {
  add_shape(body, "trimesh", "Triangles", {.positions = triangles.positions, .indices = triangles.indices});
}

void GlbScene::add_colliders(std::size_t body, std::span<const Polytope> hulls) {
  const SharedPolytopes shared = share_polytopes(hulls);
  const std::size_t first = shapes_.size();
  for (const Polytope& shape : shared.shapes) {
    const std::size_t mesh =
        assets.add_mesh("Hull" + std::to_string(shapes_.size()), convex_hull(shape.points).value());
    shapes_.push_back({{"type", "convex"}, {"convex", {{"mesh", mesh}}}});
    bodies_.insert(body);
  }
  for (std::size_t index = 0; index < hulls.size(); ++index) {
    add(body, {{"name", "Solid" + std::to_string(index)},
               {"translation", json_of(shared.places[index])},
               {"extensions", {{"OMI_physics_body", {{"collider", {{"shape", first + shared.shape_of[index]}}}}}}}});
  }
}

void GlbScene::add_shape(std::size_t body, const std::string& type, const std::string& name, const Mesh& mesh) {
  const std::string numbered = name + std::to_string(shapes_.size());
  add(body, {{"name", numbered}, {"extensions", {{"OMI_physics_body", {{"collider", {{"shape", shapes_.size()}}}}}}}});
  shapes_.push_back({{"type", type}, {type, {{"mesh", assets.add_mesh(numbered, mesh)}}}});
  bodies_.insert(body);
}

void GlbScene::set_motion(std::size_t body, Json motion) {
  if (bodies_.contains(body)) nodes_[body]["extensions"]["OMI_physics_body"]["motion"] = std::move(motion);
}

std::string GlbScene::finish() {
  Json scene{{"scene", 0}, {"scenes", {{{"nodes", {0}}}}}};
  if (!shapes_.empty()) scene["extensions"]["OMI_physics_shape"]["shapes"] = std::move(shapes_);
  for (const Json& node : nodes_) assets.note_extensions(node);
  assets.note_extensions(scene);
  scene["nodes"] = std::move(nodes_);
  const std::string text = compact_json(scene);
  return assets.finish(text.substr(1, text.size() - 2) + ",");
}

}  // namespace underfoot
