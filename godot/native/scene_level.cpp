#include "scene_level.hpp"

#include "nav_values.hpp"

namespace underfoot::godot {
namespace {

bool is_still(const Transform& transform) { return transform.basis == Mat3(1) && transform.origin == Vec3(0); }

void add(SceneLevel& level, NavScene scene, const Transform& transform) {
  NavScene moved;
  append(moved, std::move(scene), transform);
  moved.indoors.emplace();
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(moved)));
}

void add(SceneLevel& level, const Parcel::Terrain& terrain, const Transform& transform) {
  append(level.marks, terrain.marks, transform);
  if (level.agents.empty()) level.agents = terrain.agents;
  if (!level.solids.ground && is_still(transform)) {
    level.solids.ground = terrain.ground;
    level.region = terrain.region;
  } else if (terrain.ground.solid()) {
    add(level, NavScene{{*terrain.ground.solid()}}, transform);
  }
}

void add(SceneLevel& level, const Parcel::Pieces& pieces, const Transform& transform) {
  const auto scatter = std::make_shared<Scatter>(*pieces.input);
  scatter->set_exceptions(pieces.exceptions);
  Rect region = scatter->surface().bounds().grown(1);
  if (region.size().x > world_limit_m) region = default_region(pieces.world->world);
  level.pieces.push_back({scatter, region, transform, &pieces});
  if (level.solids.ground && is_still(transform)) {
    level.solids.scatters.push_back(scatter);
  } else {
    add(level, solids_of(*scatter, region, {}), transform);
  }
}

void add(SceneLevel& level, const std::shared_ptr<const VoxelVolume>& voxels, const Transform& transform) {
  level.solids.volumes.push_back({voxels, transform});
}

}  // namespace

SceneLevel level_from(const Value& parcels) {
  SceneLevel level;
  for (const bool is_terrain : {true, false}) {
    for (const Value& entry : parcels.items()) {
      const auto& contents = Parcel::of(member(entry, "parcel")).contents;
      if (std::holds_alternative<Parcel::Terrain>(contents) == is_terrain)
        std::visit([&](const auto& held) { add(level, held, transform_from(entry)); }, contents);
      if (!is_terrain && std::holds_alternative<std::shared_ptr<const VoxelVolume>>(contents))
        level.solids.volumes.back().barrier = member(entry, "barrier").as_text();
    }
  }
  return level;
}

}  // namespace underfoot::godot
