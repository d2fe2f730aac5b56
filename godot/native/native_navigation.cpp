#include "classes.hpp"
#include "host.hpp"
#include "nav_values.hpp"
#include "scene_level.hpp"
#include "script_reader.hpp"

namespace underfoot::godot {
namespace {

/// One build. A worker calls `build` or `load` once, and after that the main thread may ask questions.
class NativeNavigation final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeNavigation";

  Dictionary build(const Dictionary& sources, const Array& profiles, const ScriptReader& files) {
    Warnings warnings;
    Navigation navigation = build_navigation(scene_from(sources, files, warnings), 0, current_progress());
    if (std::ranges::count(navigation.patches, Patch::Kind::ground, &Patch::kind) == 0)
      throw Error("", "the level has no ground to walk on",
                  "give its floors collision, which CSG has only with use_collision");
    navigation.warnings.insert(navigation.warnings.begin(), warnings.begin(), warnings.end());
    loaded_.saved.navigation = std::make_shared<const Navigation>(std::move(navigation));
    return fit(profiles);
  }

  Dictionary load(const std::string& path, const Array& profiles, const ScriptReader& files) {
    const std::optional<std::string> bytes = files.read(path);
    if (!bytes) throw Error({path, "", "the saved navigation is missing or cannot be read", "check the path"});
    loaded_.saved = in_file(path, [&] { return read_nav_file(*bytes); });
    return fit(profiles);
  }

  static Dictionary obstruction_bounds(const Dictionary& sources, const ScriptReader& files) {
    Warnings ignored;
    const std::vector<Box> bounds = underfoot::obstruction_bounds(scene_from(sources, files, ignored));
    return Value::dictionary({{"bounds", Value::array(bounds, [](const Box& box) { return box; })}});
  }

  Dictionary save() {
    return Value::dictionary(
        {{"bytes", Value::bytes(write_nav_file({loaded_.saved.navigation, meshes_, loaded_.saved.space}))}});
  }

  void set_shut(std::int64_t gate, bool is_shut) {
    for (Pathfinder& finder : finders_) finder.set_shut(gate, is_shut);
  }

  Dictionary find_path(std::int64_t profile, const Vec3& from, const Vec3& to) {
    return path_value(finder_of(profile).find(from, to));
  }

  Dictionary is_reachable(std::int64_t profile, const Vec3& from, const Vec3& to) {
    return Value::dictionary({{"found", finder_of(profile).is_reachable(from, to)}});
  }

  Dictionary nearest(std::int64_t profile, const Vec3& point) {
    const std::optional<Vec3> found = finder_of(profile).nearest(point);
    return found ? Value::dictionary({{"point", *found}}) : Value::dictionary();
  }

 private:
  /// The whole level, moved from the space in which it was read by the `transform` of `sources`.
  static NavScene scene_from(const Value& sources, const FileReader& files, Warnings& warnings) {
    for (const Value& error : sources["errors"].items()) throw Error("", error.as_text(), "");
    NavScene scene = fixed_scene_from(sources, files, 0, current_progress(), warnings);
    if (sources["snapshots"].items().empty()) return transformed(std::move(scene), transform_from(sources));
    SceneLevel level = level_from(sources["snapshots"]);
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
      const NavMesh& mesh = *meshes_.emplace_back(loaded_.mesh_for(agent_from(profile), 0, current_progress()));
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

  LoadedNavigation loaded_;
  std::vector<std::shared_ptr<const NavMesh>> meshes_;
  std::vector<Pathfinder> finders_;
};

}  // namespace

ClassBinding bind_native_navigation() {
  using Self = NativeNavigation;
  return bind_class<Self>({bind_method("build", &Self::build, "sources", "profiles", "files"),
                           bind_method("load", &Self::load, "path", "profiles", "files"),
                           bind_method("save", &Self::save),
                           bind_method("obstruction_bounds", &Self::obstruction_bounds, "sources", "files"),
                           bind_method("set_shut", &Self::set_shut, "gate", "is_shut"),
                           bind_method("find_path", &Self::find_path, "profile", "from", "to"),
                           bind_method("is_reachable", &Self::is_reachable, "profile", "from", "to"),
                           bind_method("nearest", &Self::nearest, "profile", "point")});
}

}  // namespace underfoot::godot
