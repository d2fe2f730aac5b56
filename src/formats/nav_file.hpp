#pragma once

#include "brush/brush_map.hpp"
#include "nav/pathfinder.hpp"

namespace underfoot {

/// A level's navigation, with the agents that have been fitted to it.
struct SavedNavigation {
  std::shared_ptr<const Navigation> navigation;
  std::vector<std::shared_ptr<const NavMesh>> meshes;
  /// Of the map that it was built from, if it was.
  std::optional<MapSpace> space;
};

bool is_nav_file(std::string_view bytes);
std::string write_nav_file(const SavedNavigation& saved);
/// Throws an Error if the file is damaged, cut off or of a later format.
SavedNavigation read_nav_file(std::string_view bytes);

// These two are in the map's units and axes, if there is a map.

/// JSON: `patches`, `links`, `gates`, `sealed` and `warnings`.
std::string write_nav_report(const SavedNavigation& saved, const NavMesh& mesh);
/// JSON: `found`, `length`, `points`, `links` and `reason`.
std::string write_path_report(const Path& path, const std::optional<MapSpace>& space);

}  // namespace underfoot
