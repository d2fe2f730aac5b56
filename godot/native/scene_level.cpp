#include "scene_level.hpp"

#include "formats/whitebox_file.hpp"
#include "island/finalize.hpp"
#include "nav_values.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot::godot {
namespace {

bool is_still(const Transform& transform) { return transform.basis == Mat3(1) && transform.origin == Vec3(0); }

void add(SceneLevel& level, NavScene scene, const Transform& transform) {
  NavScene moved;
  append(moved, std::move(scene), transform);
  moved.indoors.emplace();
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(moved)));
}

void add(SceneLevel& /*level*/, std::monostate /*nothing*/, const Value& /*entry*/) {}

void add(SceneLevel& level, const Parcel::Terrain& terrain, const Value& entry) {
  const Transform transform = transform_from(entry);
  append(level.marks, terrain.marks, transform);
  if (level.agents.empty()) level.agents = terrain.agents;
  if (!level.solids.ground && is_still(transform)) {
    level.solids.ground = terrain.ground;
    level.region = terrain.region;
  } else if (terrain.ground.solid()) {
    add(level, NavScene{{*terrain.ground.solid()}}, transform);
  }
}

WorldSolids::Pieces::Use use_of(const std::string& piece_class, const Value& entry) {
  const Value use = member(entry, "class_uses").call("get", {lower_case(piece_class), member(entry, "use")});
  return static_cast<WorldSolids::Pieces::Use>(use.as_int());
}

void add(SceneLevel& level, const Parcel::PieceSolids& classes, const Value& entry) {
  for (auto [piece_class, scene] : classes) {
    const WorldSolids::Pieces::Use use = use_of(piece_class, entry);
    if (use == WorldSolids::Pieces::Use::left_out) continue;
    for (Solid& solid : scene.solids) solid.no_step = use == WorldSolids::Pieces::Use::no_step;
    add(level, std::move(scene), transform_from(entry));
  }
}

void add(SceneLevel& level, const Parcel::Pieces& pieces, const Value& entry) {
  const Transform transform = transform_from(entry);
  const auto scatter = std::make_shared<Scatter>(*pieces.input);
  scatter->set_edits(pieces.edits);
  Rect region = scatter->surface().bounds().grown(1);
  if (region.size().x > world_limit_m) region = default_region(pieces.world->world);
  level.pieces.push_back({scatter, region, transform, &pieces});
  WorldSolids::Pieces solids{scatter};
  for (const PieceClass& piece_class : scatter->classes()) solids.uses.push_back(use_of(piece_class.name, entry));
  if (level.solids.ground && is_still(transform)) {
    level.solids.scatters.push_back(std::move(solids));
  } else {
    add(level, solids_of(solids, region, {}), transform);
  }
}

void add(SceneLevel& level, const std::shared_ptr<const VoxelVolume>& voxels, const Value& entry) {
  level.solids.volumes.push_back(
      {voxels, transform_from(entry), member(entry, "barrier").as_text(), member(entry, "no_step").as_bool()});
}

}  // namespace

SceneLevel level_from(const Value& parcels) {
  SceneLevel level;
  for (const bool is_terrain : {true, false}) {
    for (const Value& entry : parcels.items()) {
      const auto& contents = Parcel::of(member(entry, "parcel")).contents;
      if (std::holds_alternative<Parcel::Terrain>(contents) == is_terrain)
        std::visit([&](const auto& held) { add(level, held, entry); }, contents);
    }
  }
  return level;
}

NavScene fixed_scene_from(const Value& sources, const FileReader& files, unsigned threads, Progress& progress,
                          Warnings& warnings) {
  NavScene scene = nav_scene_from(sources, files, warnings);
  for (const Value& entry : member(sources, "islands").items()) {
    const Island island = in_file(member(entry, "name").as_text(), [&] {
      return Island(read_whitebox(member(entry, "whitebox").as_text()), threads, progress);
    });
    NavScene own{.indoors = std::vector<Vec3>()};
    for (Polytope& hull : finalize(island, threads, progress).hulls)
      own.solids.push_back({std::move(hull), member(entry, "no_step").as_bool()});
    mark_as_barrier(own, member(entry, "barrier").as_text());
    append(scene, std::move(own), transform_from(entry));
  }
  return scene;
}

}  // namespace underfoot::godot
