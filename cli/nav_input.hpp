#pragma once

#include "underfoot/pipeline/map_file.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

MapSettings settings_of(const MapInput& input, const CommonOptions& common);

/// Navigation with the agent that the flags ask for.
struct FittedInput {
  LoadedNavigation loaded;
  std::shared_ptr<const WalkMesh> mesh;

  /// From the input's own units and axes.
  [[nodiscard]] Vec3 to_world(const Vec3& point) const {
    return loaded.saved.space ? loaded.saved.space->to_world(point) : point;
  }
  void print_warnings() const;
  void write_picture(const std::string& file, const Path& path) const;
};

FittedInput load_fitted(const NavInput& input, const CommonOptions& common);

}  // namespace underfoot::cli
