#include "formats/voxel_output.hpp"

#include <fmt/format.h>

#include "formats/glb_scene.hpp"
#include "formats/json_write.hpp"

namespace underfoot {
namespace {

Json matrix_of(const Transform& transform) {
  Json numbers = Json::array();
  for (int column = 0; column < 4; ++column) {
    const Vec3& axis = column < 3 ? transform.basis[column] : transform.origin;
    for (const double number : {axis.x, axis.y, axis.z, column < 3 ? 0.0 : 1.0}) numbers.push_back(number);
  }
  return numbers;
}

Json json_of(const glm::ivec3& at) { return {at.x, at.y, at.z}; }

}  // namespace

std::string write_voxels_glb(const std::string& name, const BuiltVoxels& built, const VoxelAssets& assets) {
  GlbScene scene(name);
  for (const auto& [suffix, model] : {std::pair{"_LOD0", &built.shapes}, std::pair{"_liquid", &built.liquid}}) {
    if (!model->parts.empty()) scene.add(0, {{"name", name + suffix}, {"mesh", scene.assets.add_mesh(*model)}});
  }
  std::map<int, std::size_t> meshes;
  std::size_t count = 0;
  for (const MeshVoxel& voxel : built.meshes) {
    if (!meshes.contains(voxel.material))
      meshes[voxel.material] = scene.assets.add_mesh(assets.meshes.at(voxel.material));
    scene.add(0, {{"name", fmt::format("Mesh{}", count++)},
                  {"mesh", meshes[voxel.material]},
                  {"matrix", matrix_of(voxel.transform)}});
  }
  scene.add_colliders(0, built.solids);
  scene.set_motion(0, {{"type", "static"}});
  return scene.finish();
}

std::string write_voxels_report(const BuiltVoxels& built, std::size_t chunks, const VoxelAnswers& answers,
                                const Warnings& warnings) {
  Json json{{"triangles", triangle_count(built.shapes)},
            {"liquid_triangles", triangle_count(built.liquid)},
            {"mesh_voxels", built.meshes.size()},
            {"chunks", chunks},
            {"voxels", Json::array()},
            {"hits", Json::array()},
            {"warnings", json_of(warnings)}};
  for (const auto& [at, voxel] : answers.voxels) json["voxels"].emplace_back(*parse_json(voxel))["at"] = json_of(at);
  for (const std::optional<VoxelHit>& hit : answers.hits) {
    json["hits"].push_back(hit ? Json{{"at", json_of(hit->at)},
                                      {"before", json_of(hit->before)},
                                      {"point", underfoot::json_of(hit->point)},
                                      {"normal", underfoot::json_of(hit->normal)}}
                               : Json());
  }
  // There may be a million solids, so they go straight to text.
  std::string text = compact_json(json);
  text.pop_back();
  text += R"(,"solids":[)";
  for (const Polytope& solid : built.solids) {
    text += text.back() == '[' ? "[" : ",[";
    for (const Vec3& point : solid.points)
      fmt::format_to(std::back_inserter(text), "[{},{},{}],", point.x, point.y, point.z);
    text.back() = ']';
  }
  return text + "]}\n";
}

}  // namespace underfoot
