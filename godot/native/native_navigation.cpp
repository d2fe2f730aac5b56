#include "classes.hpp"
#include "host.hpp"
#include "native_paths.hpp"
#include "nav_values.hpp"
#include "scene_level.hpp"
#include "script_reader.hpp"

namespace underfoot::godot {
namespace {

/// One build. A worker calls `build` or `load` once, and after that the main thread may ask questions.
class NativeNavigation final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeNavigation";

  /// A `saved_path` in `sources` is loaded in place of a build, unless it was saved from a scene that has changed.
  Dictionary build(const Dictionary& sources, const Array& profiles, const ScriptReader& files) {
    const std::string saved_path = sources["saved_path"].as_text();
    if (saved_path.empty()) return measure(sources, profiles, files, nullptr);
    const SavedNavigation saved = read_saved(saved_path, files);
    try {
      if (saved.scene) return measure(sources, profiles, files, &saved);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a level that cannot be measured has only its file.
    }
    return fit(saved, profiles);
  }

  Dictionary load(const std::string& path, const Array& profiles, const ScriptReader& files) {
    return fit(read_saved(path, files), profiles);
  }

  static Dictionary obstruction_bounds(const Dictionary& sources, const ScriptReader& files) {
    Warnings ignored;
    const std::vector<Box> bounds = underfoot::obstruction_bounds(scene_from(sources, files, ignored));
    return Value::dictionary({{"bounds", Value::array(bounds, [](const Box& box) { return box; })}});
  }

  Dictionary save() { return Value::dictionary({{"bytes", Value::bytes(write_nav_file(made_))}}); }

  void take_paths(std::int64_t profile, const Transform& place, const Strings& shut, NativePaths& paths) const {
    if (profile >= 0 && profile < std::ssize(meshes_)) {
      paths.agent = profile;
      paths.mesh = meshes_[profile];
    }
    paths.place_at(place, shut);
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

  static SavedNavigation read_saved(const std::string& path, const FileReader& files) {
    const std::optional<std::string> bytes = files.read(path);
    if (!bytes) throw Error({path, "", "the saved navigation is missing or cannot be read", "check the path"});
    return in_file(path, [&] { return read_nav_file(*bytes); });
  }

  /// Its meshes serve only those profiles that they were fitted to, if not all step alike.
  static bool fits(const SavedNavigation& saved, const NavScene& scene, const SceneDigest& digest,
                   const Value& profiles) {
    const std::vector<Value> all = profiles.items();
    for (std::size_t index = 0; index < all.size(); ++index) {
      const bool has_own = index < saved.meshes.size() && is_fitted_to(*saved.meshes[index], agent_from(all[index]));
      if (!has_own && !steps_alike(scene, 0, index)) return false;
    }
    return saved.scene && saved.scene->matches(digest);
  }

  Value measure(const Value& sources, const Value& profiles, const FileReader& files, const SavedNavigation* saved) {
    Warnings warnings;
    const NavScene scene = scene_from(sources, files, warnings);
    const SceneDigest digest = SceneDigest::of(scene);
    if (saved != nullptr && fits(*saved, scene, digest, profiles)) return fit(*saved, profiles);
    Navigation navigation = build_navigation(scene, 0, current_progress());
    if (std::ranges::count(navigation.patches, Patch::Kind::ground, &Patch::kind) == 0)
      throw Error("", "the level has no ground to walk on",
                  "give its floors collision, which CSG has only with use_collision");
    navigation.warnings.insert(navigation.warnings.begin(), warnings.begin(), warnings.end());
    SavedNavigation built{std::make_shared<const Navigation>(std::move(navigation)), {}, {}, digest};
    for (const Value& profile : profiles.items()) {
      const std::size_t index = built.meshes.size();
      const auto own = steps_alike(scene, 0, index)
                           ? built.navigation
                           : std::make_shared<const Navigation>(build_navigation(scene, 0, current_progress(), index));
      built.meshes.push_back(
          std::make_shared<const NavMesh>(fit_agent(*own, agent_from(profile), 0, current_progress())));
    }
    const bool is_stale = saved != nullptr && saved->scene && !saved->scene->means.empty();
    if (!is_stale) return fit(built, profiles);
    return fit(built, profiles,
               {{"", "saved_file", "the level has changed since this was saved, so it was built again",
                 "press Build and Save"}});
  }

  Value fit(const SavedNavigation& saved, const Value& profiles, Warnings warnings = {}) {
    LoadedNavigation loaded{saved};
    made_ = {saved.navigation, {}, saved.space, saved.scene};
    std::ranges::copy(saved.navigation->warnings, std::back_inserter(warnings));
    for (const Value& profile : profiles.items()) {
      const AgentProfile agent = agent_from(profile);
      validate(agent, place_of(agent));
      const std::size_t index = made_.meshes.size();
      const bool has_own = index < saved.meshes.size() && is_fitted_to(*saved.meshes[index], agent);
      made_.meshes.push_back(has_own ? saved.meshes[index] : loaded.mesh_for(agent, 0, current_progress()));
      std::ranges::copy(made_.meshes.back()->warnings, std::back_inserter(warnings));
      TiledNavMesh tiled = in_tiles(saved.navigation, *made_.meshes.back(), agent.costs);
      if (profile["prepares_paths"].as_bool()) tiled = prepared(std::move(tiled), current_progress());
      meshes_.push_back(std::make_shared<const TiledNavMesh>(std::move(tiled)));
    }
    return Value::dictionary(
        {{"profiles", Value::array(made_.meshes, [](const auto& mesh) { return nav_mesh_value(*mesh); })},
         {"gates", Value::array(saved.navigation->gates, [](const Gate& gate) { return gate.name; })},
         {"warnings", texts_of(warnings)}});
  }

  /// It has a mesh for each profile, in order.
  SavedNavigation made_;
  std::vector<std::shared_ptr<const TiledNavMesh>> meshes_;
};

}  // namespace

ClassBinding bind_native_navigation() {
  using Self = NativeNavigation;
  return bind_class<Self>({bind_method("build", &Self::build, "sources", "profiles", "files"),
                           bind_method("load", &Self::load, "path", "profiles", "files"),
                           bind_method("save", &Self::save),
                           bind_method("obstruction_bounds", &Self::obstruction_bounds, "sources", "files"),
                           bind_method("take_paths", &Self::take_paths, "profile", "place", "shut", "paths")});
}

}  // namespace underfoot::godot
