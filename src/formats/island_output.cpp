#include "underfoot/formats/island_output.hpp"

#include "formats/glb_assets.hpp"
#include "formats/json_write.hpp"
#include "underfoot/geometry/hull.hpp"

namespace underfoot {

std::string write_island_glb(const std::string& name, const FinishedIsland& island) {
  GlbAssets assets;
  Json nodes = Json::array({{{"name", name}, {"children", Json::array()}}});
  const auto add_node = [&](Json node) {
    nodes[0]["children"].push_back(nodes.size());
    nodes.push_back(std::move(node));
  };
  for (std::size_t level = 0; level <= island.levels.size(); ++level) {
    const std::string level_name = name + "_LOD" + std::to_string(level);
    Json node{{"name", level_name},
              {"mesh", level == 0
                           ? assets.add_mesh(level_name, island.mesh)
                           : assets.add_mesh(level_name, with_indices(island.mesh, island.levels[level - 1].indices))}};
    if (level > 0) node["extensions"]["KHR_node_visibility"]["visible"] = false;
    add_node(std::move(node));
  }

  // Godot reads these extensions in the editor and at run time. Other viewers draw no mesh that lacks a node.
  Json shapes = Json::array();
  for (const Polytope& hull : island.hulls) {
    const std::optional<Mesh> mesh = convex_hull(hull.points);
    if (!mesh) continue;
    const std::string hull_name = "Hull" + std::to_string(shapes.size());
    add_node({{"name", hull_name}, {"extensions", {{"OMI_physics_body", {{"collider", {{"shape", shapes.size()}}}}}}}});
    shapes.push_back({{"type", "convex"}, {"convex", {{"mesh", assets.add_mesh(hull_name, *mesh)}}}});
  }
  Json scene{{"scene", 0}, {"scenes", {{{"nodes", {0}}}}}};
  if (!shapes.empty()) {
    nodes[0]["extensions"]["OMI_physics_body"]["motion"] = {
        {"type", "static"}, {"mass", island.mass_kg}, {"centerOfMass", json_of(island.centre_of_mass)}};
    scene["extensions"]["OMI_physics_shape"]["shapes"] = std::move(shapes);
  }
  for (const Json& node : nodes) assets.note_extensions(node);
  assets.note_extensions(scene);
  scene["nodes"] = std::move(nodes);
  const std::string text = compact_json(scene);
  return assets.finish(text.substr(1, text.size() - 2) + ",");
}

std::string write_island_report(const FinishedIsland& island) {
  Json json{{"triangles", island.mesh.triangle_count()},
            {"level_triangles", {island.mesh.triangle_count()}},
            {"volume_m3", island.volume_m3},
            {"mass_kg", island.mass_kg},
            {"centre_of_mass", json_of(island.centre_of_mass)},
            {"hull_fit", nullptr},
            {"warnings", Json::array()},
            {"hulls", Json::array()}};
  for (const CoarseLevel& level : island.levels) json["level_triangles"].push_back(level.indices.size() / 3);
  if (!island.hulls.empty()) {
    json["hull_fit"] = {{"walkable_m2", round_to(island.fit.walkable_m2, 1e3)},
                        {"missed_m2", round_to(island.fit.missed_m2, 1e3)},
                        {"uncovered_m2", round_to(island.fit.uncovered_m2, 1e3)},
                        {"stray_m2", round_to(island.fit.stray_m2, 1e3)},
                        {"blocked_m2", round_to(island.fit.blocked_m2, 1e3)}};
  }
  for (const Fault& warning : island.warnings) json["warnings"].push_back(warning.text());
  for (const Polytope& hull : island.hulls) {
    Json& points = json["hulls"].emplace_back();
    for (const Vec3& point : hull.points)
      points.push_back({round_to(point.x, 1e5), round_to(point.y, 1e5), round_to(point.z, 1e5)});
  }
  return compact_json(json) + "\n";
}

}  // namespace underfoot
