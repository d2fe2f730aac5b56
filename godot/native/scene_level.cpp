#include "scene_level.hpp"

#include "formats/whitebox_file.hpp"
#include "island/finalize.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot::godot {
namespace {

void add(SceneLevel& level, NavScene scene, const Transform& transform) {
  NavScene moved;
  append(moved, std::move(scene), transform);
  moved.indoors.emplace();
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(moved)));
}

void add(SceneLevel& /*level*/, std::monostate /*nothing*/, const Value& /*entry*/) {}

void add_terrain(SceneLevel& level, const World& world, const Value& entry, bool takes_ground) {
  const Transform transform = transform_from(entry);
  append(level.marks, world.marks, transform);
  if (level.agents.empty()) level.agents = world.description().agents;
  if (takes_ground && !level.solids.ground && transform == Transform()) {
    level.solids.ground = world.ground;
    level.solids.kill_height_m = world.marks.kill_height_m;
    level.region = default_region(world);
  } else if (const std::optional<Solid>& solid = world.ground.solid(); solid && !world.ground.is_flat()) {
    add(level, NavScene{{*solid}}, transform);
  }
}

void add(SceneLevel& /*level*/, const Snapshot::Terrain& /*added_first*/, const Value& /*entry*/) {}

void add(SceneLevel& level, const Snapshot::PieceSolids& classes, const Value& entry) {
  const SceneSolids::OwnPieces own = own_pieces_from(entry);
  for (auto [piece_class, scene] : classes) {
    const auto found = own.class_uses.find(lower_case(piece_class));
    const WorldSolids::Pieces::Use use = found != own.class_uses.end() ? found->second : own.use;
    if (!use.is_solid) continue;
    for (Solid& solid : scene.solids) solid.no_step = use.no_step;
    add(level, std::move(scene), own.transform);
  }
}

void add(SceneLevel& level, const Snapshot::Pieces& pieces, const Value& entry) {
  WorldSolids::Pieces solids = pieces_of(pieces.scatter, own_pieces_from(entry));
  level.pieces.push_back({&pieces, solids.transform});
  if (level.solids.ground && solids.transform == Transform()) {
    level.solids.scatters.push_back(std::move(solids));
  } else {
    add(level, solids_of(solids, pieces.region), {});
  }
}

void add(SceneLevel& level, const std::shared_ptr<const VoxelVolume>& voxels, const Value& entry) {
  level.solids.volumes.push_back({voxels, transform_from(entry), entry["barrier"].as_text(), no_step_from(entry)});
}

}  // namespace

SceneSolids::OwnPieces own_pieces_from(const Value& entry) {
  const auto use_of = [](const Value& use) {
    return WorldSolids::Pieces::Use{use["is_solid"].as_bool(), no_step_from(use)};
  };
  SceneSolids::OwnPieces pieces{entry["surface"].as_text(), transform_from(entry), use_of(entry["use"])};
  for (const Value& name : entry["class_uses"].call("keys").items())
    pieces.class_uses[name.as_text()] = use_of(entry["class_uses"].call("get", {name}));
  return pieces;
}

SceneLevel level_from(const Value& snapshots, bool takes_ground) {
  SceneLevel level;
  for (const Value& entry : snapshots.items()) {
    if (const auto* world = std::get_if<Snapshot::Terrain>(&native_of<Snapshot>(entry["snapshot"]).contents))
      add_terrain(level, **world, entry, takes_ground);
  }
  for (const Value& entry : snapshots.items())
    std::visit([&](const auto& held) { add(level, held, entry); }, native_of<Snapshot>(entry["snapshot"]).contents);
  return level;
}

std::vector<Polytope> island_hulls_from(const Value& entry, unsigned threads, Progress& progress) {
  const Island island = in_file(entry["name"].as_text(),
                                [&] { return Island(read_whitebox(entry["whitebox"].as_text()), threads, progress); });
  return finalize(island, threads, progress).hulls;
}

NavScene fixed_scene_from(const Value& sources, const FileReader& files, unsigned threads, Progress& progress,
                          Warnings& warnings, PlayedMaps* played) {
  NavScene scene = nav_scene_from(sources, files, warnings, played);
  for (const Value& entry : sources["islands"].items()) {
    NavScene own{.indoors = std::vector<Vec3>()};
    for (Polytope& hull : island_hulls_from(entry, threads, progress))
      own.solids.push_back({std::move(hull), no_step_from(entry)});
    mark_as_barrier(own, entry["barrier"].as_text());
    append(scene, std::move(own), transform_from(entry));
  }
  return scene;
}

}  // namespace underfoot::godot
