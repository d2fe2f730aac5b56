#include "pipeline/map_file.hpp"

#include "formats/map_file.hpp"
#include "formats/map_output.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/kit.hpp"

namespace underfoot {
namespace {

CompiledMap compile_text(const std::string& path, std::string text, const MapSettings& settings,
                         const FileReader& files) {
  MapRules rules;
  if (!settings.rules.empty())
    rules = in_file(settings.rules, [&] { return read_map_rules(read_whole(settings.rules, files, "file of rules")); });
  if (settings.units_per_m)
    require_within("units per metre", rules.space.units_per_m = *settings.units_per_m, {1, 1000});
  return in_file(path, [&] {
    if (lower_case(path).ends_with(".json") || is_nav_file(text)) throw Error("", "this is not a map", "give a .map");
    BrushMap map = read_map(text);
    text = {};
    CompiledMap compiled = compile_map(std::move(map), std::move(rules));
    name_file(compiled.warnings, path);
    return compiled;
  });
}

/// Reads each model once, however many props show it.
class PropModels {
 public:
  PropModels(const std::string& map_path, const FileReader& files, Warnings& damaged, Warnings& missing)
      : map_path_(map_path), files_(files), damaged_(damaged), missing_(missing) {}

  const std::optional<Model>& of(const Entity& prop) {
    const auto [known, is_new] = models_.try_emplace(prop.text("model"));
    const std::string path = is_new ? find_model(prop, map_path_, files_, missing_) : "";
    try {
      if (!path.empty()) known->second = whole_model("prop", load_model(path, files_, ""));
    } catch (const Error& error) {
      damaged_.push_back(error.fault());
    }
    return known->second;
  }

 private:
  const std::string& map_path_;
  const FileReader& files_;
  Warnings& damaged_;
  Warnings& missing_;
  std::map<std::string, std::optional<Model>> models_;
};

/// A texture's file may be in another letter case, and has `#` for the `*` that no Windows file can have.
std::optional<std::string> read_texture(const std::string& folder, std::string texture, const FileReader& files) {
  std::ranges::replace(texture, '*', '#');
  const std::string path = path_in(folder, texture);
  const std::string own_folder = files.as_stored(folder_of(path));
  const std::optional<std::vector<std::string>> listed = files.list(own_folder);
  if (!listed) return std::nullopt;
  const Names names("file", *listed);
  for (const char* ending : {".png", ".jpg", ".jpeg"}) {
    if (const auto index = names.find(file_name_of(path) + ending))
      return files.read(path_in(own_folder, (*listed)[*index]));
  }
  return std::nullopt;
}

}  // namespace

CompiledMap load_map(const std::string& path, const MapSettings& settings, const FileReader& files) {
  return compile_text(path, read_whole(path, files, "map"), settings, files);
}

std::string find_model(const Entity& prop, const std::string& map_path, const FileReader& files, Warnings& warnings) {
  const std::string model = prop.text("model");
  if (!lower_case(model).ends_with(".glb") && !lower_case(model).ends_with(".gltf")) return "";
  for (const bool in_any_case : {false, true}) {
    for (const char* above : {"", "../", "../../"}) {
      std::string path = path_in(path_in(folder_of(map_path), above), model);
      if (in_any_case) path = files.as_stored(path);
      if (files.read(path)) return path;
    }
  }
  warnings.push_back({map_path, at_line(prop.line), "the model \"" + model + "\" is missing, so it is not drawn",
                      "put it in the map's folder, or one or two above"});
  return "";
}

NavScene load_nav_scene(const CompiledMap& map, const std::string& path, const FileReader& files, Warnings& warnings) {
  // The scene says itself which props it leaves out.
  Warnings unheard;
  PropModels models(path, files, warnings, unheard);
  return nav_scene_of(
      map,
      [&](const Entity& prop) { return models.of(prop) ? std::optional(shape_of(*models.of(prop))) : std::nullopt; },
      warnings);
}

std::shared_ptr<const NavMesh> LoadedNavigation::mesh_for(const AgentProfile& agent, unsigned threads,
                                                          Progress& progress) {
  const auto known = std::ranges::find_if(saved.meshes, [&](const auto& mesh) { return is_fitted_to(*mesh, agent); });
  if (known != saved.meshes.end()) return *known;
  return saved.meshes.emplace_back(
      std::make_shared<const NavMesh>(fit_agent(*saved.navigation, agent, threads, progress)));
}

LoadedNavigation load_navigation(const std::string& path, const MapSettings& settings, const FileReader& files,
                                 Progress& progress) {
  std::string bytes = read_whole(path, files, "map");
  return in_file(path, [&] {
    LoadedNavigation loaded;
    if (is_nav_file(bytes)) {
      if (!settings.rules.empty() || settings.units_per_m)
        throw Error("", "rules and units do not apply to saved navigation", "leave them out, or give the map");
      loaded.saved = read_nav_file(bytes);
      for (const auto& mesh : loaded.saved.meshes) loaded.agents.push_back(mesh->agent);
      return loaded;
    }
    CompiledMap map = compile_text(path, std::move(bytes), settings, files);
    Warnings warnings = std::move(map.warnings);
    const NavScene scene = load_nav_scene(map, path, files, warnings);
    map.entities = {};
    Navigation navigation = build_navigation(scene, settings.threads, progress);
    navigation.warnings.insert(navigation.warnings.begin(), warnings.begin(), warnings.end());
    name_file(navigation.warnings, path);
    return LoadedNavigation{{std::make_shared<const Navigation>(std::move(navigation)), {}, map.rules.space},
                            map.rules.agents};
  });
}

std::vector<Model> load_props(const CompiledMap& map, const std::string& path, const FileReader& files,
                              Warnings& warnings) {
  PropModels models(path, files, warnings, warnings);
  std::vector<Model> props;
  for (const CompiledEntity& compiled : map.entities) {
    if (!is_prop(compiled) || !models.of(compiled.entity)) continue;
    Model prop{compiled.name(), models.of(compiled.entity)->parts};
    for (Part& part : prop.parts)
      part.mesh = transformed(std::move(part.mesh), transform_of(compiled.entity, map.rules.space));
    if (!prop.parts.empty()) props.push_back(std::move(prop));
  }
  return props;
}

MapModels build_map_models(const std::string& path, const MapSettings& settings, const std::string& texture_folder,
                           const FileReader& files, Progress& progress) {
  const CompiledMap map = load_map(path, settings, files);
  if (!texture_folder.empty() && !files.list(texture_folder))
    throw Error({texture_folder, "", "there is no such folder of textures", "check the path"});
  TextureImages images;
  std::map<std::string, Vec2> sizes;
  const auto size_of = [&](const std::string& texture) {
    const auto [known, is_new] = sizes.try_emplace(texture, 64, 64);
    std::optional<std::string> image =
        is_new && !texture_folder.empty() ? read_texture(texture_folder, texture, files) : std::nullopt;
    if (image)
      known->second = in_file(path_in(texture_folder, texture),
                              [&] { return size_of_texture(images[texture] = std::move(*image)); });
    return known->second;
  };
  std::vector<MapBody> bodies = bodies_of(map, size_of, settings.threads, progress);
  for (const MapBody& body : bodies) {
    for (const auto& [texture, mesh] : body.meshes) size_of(texture);
  }
  MapModels made{with_materials(std::move(bodies), images), {}, sizes.size(), map.warnings};
  made.props = load_props(map, path, files, made.warnings);
  return made;
}

}  // namespace underfoot
