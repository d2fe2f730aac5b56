#pragma once

#include "formats/map_output.hpp"
#include "formats/nav_file.hpp"
#include "underfoot/base/files.hpp"
#include "world/map_scene.hpp"

namespace underfoot {

struct MapSettings {
  /// A file of rules, or none for the built-in ones.
  std::string rules;
  /// Outranks the rules'.
  std::optional<double> units_per_m;
  unsigned threads = 0;
};

/// Reads and compiles a map. Errors and warnings name their file.
CompiledMap load_map(const std::string& path, const MapSettings& settings, const FileReader& files);

/// A prop's model is looked for beside its map, and then in the folders above. Empty if it is in none.
/// A glTF file that is not there gets a warning.
std::string find_model(const Entity& prop, const std::string& map_path, const FileReader& files, Warnings& warnings);

/// With the props' models read. Adds to `warnings`.
NavScene load_nav_scene(const CompiledMap& map, const std::string& path, const FileReader& files, Warnings& warnings);

struct LoadedNavigation {
  SavedNavigation saved;
  /// Those that the rules or the saved file name. The first is the default.
  std::vector<AgentProfile> agents;

  /// The saved mesh of an agent of that build, or a new one, which is then kept in `saved`.
  std::shared_ptr<const NavMesh> mesh_for(const AgentProfile& agent, unsigned threads, Progress& progress);
};

/// Builds a map's navigation, or reads saved navigation.
LoadedNavigation load_navigation(const std::string& path, const MapSettings& settings, const FileReader& files,
                                 Progress& progress);

/// The props that have a model which can be read, each where it stands.
std::vector<Model> load_props(const CompiledMap& map, const std::string& path, const FileReader& files,
                              Warnings& warnings);

/// A texture's picture is `NAME.png` or `NAME.jpg` in `texture_folder`. Without one it counts as 64 texels square.
MapModels build_map_models(const std::string& path, const MapSettings& settings, const std::string& texture_folder,
                           const FileReader& files, Progress& progress);

}  // namespace underfoot
