#pragma once

#include "brush/brush_map.hpp"
#include "nav/path.hpp"
#include "nav/scene_digest.hpp"

namespace underfoot {

/// A level's navigation, with the agents that have been fitted to it.
struct SavedNavigation {
  std::shared_ptr<const Navigation> navigation;
  std::vector<std::shared_ptr<const NavMesh>> meshes;
  /// Of the map that it was built from, if it was.
  std::optional<MapSpace> space;
  /// Of the engine's scene that it was built from, if it was. It is empty if that is not known.
  std::optional<SceneDigest> scene{};
};

/// Whether the mesh is that agent's. Costs make no difference to one, and are not saved.
inline bool is_fitted_to(const NavMesh& mesh, AgentProfile agent) {
  agent.costs = mesh.agent.costs;
  return mesh.agent == agent;
}

bool is_nav_file(std::string_view bytes);
std::string write_nav_file(const SavedNavigation& saved);
/// Throws an Error if the file is damaged, cut off or of a later format.
SavedNavigation read_nav_file(std::string_view bytes);

// These are in the map's units and axes, if there is a map.

/// JSON: `patches`, `links`, `gates`, `sealed` and `warnings`.
std::string write_nav_report(const SavedNavigation& saved, const NavMesh& mesh);
/// JSON: `paths`, each as `write_path_report` has it.
std::string write_paths_report(std::span<const Path> paths, const std::optional<MapSpace>& space);
/// JSON: `found`, `length`, `points`, `links`, `reason` and `partial`.
std::string write_path_report(const Path& path, const std::optional<MapSpace>& space);

}  // namespace underfoot
