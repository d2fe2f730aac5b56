#include <algorithm>

#include "classes.hpp"
#include "nav/tile_stream.hpp"
#include "nav_drawing.hpp"
#include "nav_values.hpp"
#include "pipeline/level_file.hpp"
#include "scene_level.hpp"
#include "underfoot/base/names.hpp"
#include "watched_work.hpp"
#include "world_loader.hpp"

namespace underfoot::godot {
namespace {

/// The navigation of a world's ground, or of one island that moves. One worker at a time calls `check`, `set_level`
/// and `advance`, while any thread may ask questions.
class NativeWorld {
 public:
  Value cancel() { return work_.cancel(); }

  /// Reads all that the world names, so that `files` sees it and a fault shows before anything is replaced.
  /// The pieces' models are only listed, since each is read when it is first drawn.
  Value check(const Value& path, const Value& files) {
    const ScriptReader reader(files);
    const LoadedWorld loaded = loader_.load(path.as_text(), reader);
    check_parts(loaded, reader, WatchedWork::threads(), work_.progress());
    return Value::dictionary(
        {{"models", Value::array(loaded.piece_paths, [](const auto& piece) { return piece.second.model; })}});
  }

  /// With `only_parcels`, the rest of the level is as it was. All that follows is in the level's space less its scale.
  Value set_level(const Value& sources, const Value& only_parcels, const Value& profiles, const Value& files) {
    Warnings warnings;
    if (!only_parcels.as_bool())
      fixed_ = std::make_shared<const NavScene>(nav_scene_from(sources, ScriptReader(files), warnings));
    SceneLevel level = level_from(member(sources, "parcels"));
    level.solids.scenes.push_back(fixed_);
    std::vector<AgentProfile> agents;
    for (const Value& profile : profiles.items()) agents.push_back(agent_from(profile));
    const Value gates = Value::array(gate_names_of(level.solids), std::identity());
    const bool is_endless = level.solids.ground && level.solids.ground->is_endless();
    const Rect bounds = is_endless ? Rect::everywhere() : bounds_of(level.solids);
    stream_.set_level(scaled(level_of(std::move(level.solids), bounds, nav_tile_m), scale_from(sources), nav_tile_m),
                      std::move(agents));
    return Value::dictionary({{"gates", gates}});
  }

  Value advance(const Value& viewers, const Value& within_m, const Value& limit) {
    std::vector<Vec2> points;
    for (const glm::vec3& viewer : viewers.as_points()) {
      if (glm::length(viewer) < world_limit_m) points.push_back(flatten(viewer));
    }
    Warnings warnings;
    const bool is_done = stream_.advance(points, within_m.as_number(), limit.as_int(), work_.progress(), warnings);
    return Value::dictionary(
        {{"is_done", is_done}, {"warnings", texts_of(warnings)}, {"built", stream_.tiles_built()}});
  }

  /// With a `detour_m` that is not null, it leads as near as it can.
  Value find_path(const Value& agent, const Value& ends, const Value& shut, const Value& detour_m) {
    const TilePaths paths = paths_of(agent, shut);
    const Vec3 from = ends.as_points()[0];
    const Vec3 to = ends.as_points()[1];
    return path_value(detour_m.is_null() ? paths.find(from, to) : paths.approach(from, to, detour_m.as_number()));
  }

  Value stand(const Value& agent, const Value& points, const Value& shut, const Value& fall_m) {
    const TilePaths paths = paths_of(agent, shut);
    const std::optional<TilePaths::Place> place = paths.stand(points.as_points()[0], fall_m.as_number());
    return place ? Value::dictionary({{"point", place->spot.at}}) : Value::dictionary();
  }

  Value draw(const Value& agent) {
    NavDrawing drawing;
    stream_.for_each_tile(
        agent.as_int(), [&](const Cell& /*cell*/, const NavTile& tile) { drawing.add(tile.mesh, tile.ground.get()); });
    return drawing.value();
  }

 private:
  [[nodiscard]] TilePaths paths_of(const Value& agent, const Value& shut) const {
    std::optional<TilePaths> paths = stream_.paths(agent.as_int());
    if (!paths) throw Error("", "the navigation is not built yet", "");
    for (const Value& name : shut.items()) paths->shut.insert(lower_case(name.as_text()));
    return std::move(*paths);
  }

  WorldLoader loader_;
  WatchedWork work_;
  std::shared_ptr<const NavScene> fixed_ = std::make_shared<NavScene>();
  TileStream stream_;
};

}  // namespace

ClassBinding bind_native_world() {
  using Self = NativeWorld;
  return bind_class<Self>("UnderfootNativeWorld",
                          {bind_method("cancel", &Self::cancel), bind_method("check", &Self::check),
                           bind_method("set_level", &Self::set_level), bind_method("advance", &Self::advance),
                           bind_method("find_path", &Self::find_path), bind_method("stand", &Self::stand),
                           bind_method("draw", &Self::draw)});
}

ClassBinding bind_native_parcel() {
  return bind_class<Parcel>("UnderfootNativeParcel", {bind_method("address", &Parcel::address)});
}

}  // namespace underfoot::godot
