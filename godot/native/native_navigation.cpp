#include "classes.hpp"
#include "nav_values.hpp"
#include "scene_level.hpp"
#include "script_reader.hpp"
#include "watched_work.hpp"

namespace underfoot::godot {
namespace {

Vec3 point_from(const Value& points, std::size_t index) { return points.as_points()[index]; }

/// One build. A worker calls `build` or `load` once, and after that the main thread may ask questions.
class NativeNavigation {
 public:
  Value begin() { return work_.begin(); }
  Value cancel() { return work_.cancel(); }
  Value progress() { return work_.report(); }

  Value build(const Value& sources, const Value& profiles, const Value& files) {
    Warnings warnings;
    Navigation navigation =
        build_navigation(scene_from(sources, files, warnings), WatchedWork::threads(), work_.progress());
    if (std::ranges::count(navigation.patches, Patch::Kind::ground, &Patch::kind) == 0)
      throw Error("", "the level has no ground to walk on",
                  "give its floors collision, which CSG has only with use_collision");
    navigation.warnings.insert(navigation.warnings.begin(), warnings.begin(), warnings.end());
    loaded_.saved.navigation = std::make_shared<const Navigation>(std::move(navigation));
    return fit(profiles);
  }

  Value load(const Value& path, const Value& profiles, const Value& files) {
    const std::optional<std::string> bytes = ScriptReader(files).read(path.as_text());
    if (!bytes)
      throw Error({path.as_text(), "", "the saved navigation is missing or cannot be read", "check the path"});
    loaded_.saved = in_file(path.as_text(), [&] { return read_nav_file(*bytes); });
    return fit(profiles);
  }

  Value obstruction_bounds(const Value& sources, const Value& files) {
    Warnings ignored;
    const std::vector<Box> bounds = underfoot::obstruction_bounds(scene_from(sources, files, ignored));
    return Value::dictionary({{"bounds", Value::array(bounds, [](const Box& box) { return box; })}});
  }

  Value save() {
    return Value::dictionary(
        {{"bytes", Value::bytes(write_nav_file({loaded_.saved.navigation, meshes_, loaded_.saved.space}))}});
  }

  Value set_shut(const Value& gate, const Value& is_shut) {
    for (Pathfinder& finder : finders_) finder.set_shut(gate.as_int(), is_shut.as_bool());
    return Value::dictionary();
  }

  Value find_path(const Value& profile, const Value& ends) {
    return path_value(finder_of(profile.as_int()).find(point_from(ends, 0), point_from(ends, 1)));
  }

  Value is_reachable(const Value& profile, const Value& ends) {
    return Value::dictionary(
        {{"found", finder_of(profile.as_int()).is_reachable(point_from(ends, 0), point_from(ends, 1))}});
  }

  Value nearest(const Value& profile, const Value& points) {
    const std::optional<Vec3> found = finder_of(profile.as_int()).nearest(point_from(points, 0));
    return found ? Value::dictionary({{"point", *found}}) : Value::dictionary();
  }

 private:
  /// The whole level, moved from the space in which it was read by the `transform` of `sources`.
  NavScene scene_from(const Value& sources, const Value& files, Warnings& warnings) {
    for (const Value& error : member(sources, "errors").items()) throw Error("", error.as_text(), "");
    NavScene scene = fixed_scene_from(sources, ScriptReader(files), WatchedWork::threads(), work_.progress(), warnings);
    if (member(sources, "parcels").items().empty()) return transformed(std::move(scene), transform_from(sources));
    SceneLevel level = level_from(member(sources, "parcels"));
    level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(scene)));
    const Rect bounds = bounds_of(level.solids, level.region, {});
    try {
      return transformed(whole_scene(level_of(std::move(level.solids), bounds, nav_tile_m), bounds),
                         transform_from(sources));
    } catch (const Error& error) {
      throw Error("", error.fault().problem, "set source to a smaller part, or find paths on an UnderfootWorld");
    }
  }

  Value fit(const Value& profiles) {
    const Navigation& navigation = *loaded_.saved.navigation;
    Warnings warnings = navigation.warnings;
    for (const Value& profile : profiles.items()) {
      const NavMesh& mesh =
          *meshes_.emplace_back(loaded_.mesh_for(agent_from(profile), WatchedWork::threads(), work_.progress()));
      warnings.insert(warnings.end(), mesh.warnings.begin(), mesh.warnings.end());
      finders_.emplace_back(loaded_.saved.navigation, meshes_.back());
    }
    return Value::dictionary(
        {{"profiles", Value::array(meshes_, [](const auto& mesh) { return nav_mesh_value(*mesh); })},
         {"gates", Value::array(navigation.gates, [](const Gate& gate) { return gate.name; })},
         {"warnings", texts_of(warnings)}});
  }

  Pathfinder& finder_of(std::size_t profile) {
    if (profile >= finders_.size()) throw Error("", "there is no such profile", "give an index into profiles");
    return finders_[profile];
  }

  WatchedWork work_;
  LoadedNavigation loaded_;
  std::vector<std::shared_ptr<const NavMesh>> meshes_;
  std::vector<Pathfinder> finders_;
};

}  // namespace

ClassBinding bind_native_navigation() {
  using Self = NativeNavigation;
  return bind_class<Self>(
      "UnderfootNativeNavigation",
      {bind_method("begin", &Self::begin), bind_method("cancel", &Self::cancel),
       bind_method("progress", &Self::progress), bind_method("build", &Self::build), bind_method("load", &Self::load),
       bind_method("save", &Self::save), bind_method("obstruction_bounds", &Self::obstruction_bounds),
       bind_method("set_shut", &Self::set_shut), bind_method("find_path", &Self::find_path),
       bind_method("is_reachable", &Self::is_reachable), bind_method("nearest", &Self::nearest)});
}

}  // namespace underfoot::godot
