#include "formats/island_output.hpp"

#include "formats/glb_scene.hpp"
#include "formats/json_write.hpp"

namespace underfoot {

std::string write_island_glb(const std::string& name, const FinishedIsland& island) {
  GlbScene scene(name);
  for (std::size_t level = 0; level <= island.levels.size(); ++level) {
    const std::string level_name = name + "_LOD" + std::to_string(level);
    Json node{{"name", level_name},
              {"mesh", level == 0 ? scene.assets.add_mesh(level_name, island.mesh)
                                  : scene.assets.add_mesh(
                                        level_name, with_indices(island.mesh, island.levels[level - 1].indices))}};
    if (level > 0) node["extensions"]["KHR_node_visibility"]["visible"] = false;
    scene.add(0, std::move(node));
  }
  for (const Polytope& hull : island.hulls) scene.add_collider(0, hull);
  scene.set_motion(0, {{"type", "static"}, {"mass", island.mass_kg}, {"centerOfMass", json_of(island.centre_of_mass)}});
  return scene.finish();
}

std::string write_island_report(const FinishedIsland& island) {
  Json json{{"triangles", island.mesh.triangle_count()},
            {"level_triangles", {island.mesh.triangle_count()}},
            {"volume_m3", island.volume_m3},
            {"mass_kg", island.mass_kg},
            {"centre_of_mass", json_of(island.centre_of_mass)},
            {"hull_fit", nullptr},
            {"warnings", json_of(island.warnings)},
            {"hulls", Json::array()}};
  for (const CoarseLod& level : island.levels) json["level_triangles"].push_back(level.indices.size() / 3);
  if (!island.hulls.empty()) {
    json["hull_fit"] = {{"walkable_m2", round_to(island.fit.walkable_m2, 1e3)},
                        {"missed_m2", round_to(island.fit.missed_m2, 1e3)},
                        {"uncovered_m2", round_to(island.fit.uncovered_m2, 1e3)},
                        {"stray_m2", round_to(island.fit.stray_m2, 1e3)},
                        {"blocked_m2", round_to(island.fit.blocked_m2, 1e3)}};
  }
  for (const Polytope& hull : island.hulls) {
    Json& points = json["hulls"].emplace_back();
    for (const Vec3& point : hull.points)
      points.push_back({round_to(point.x, 1e5), round_to(point.y, 1e5), round_to(point.z, 1e5)});
  }
  return compact_json(json) + "\n";
}

}  // namespace underfoot
