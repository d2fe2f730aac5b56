#pragma once

#include "underfoot/island/island.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

inline constexpr double world_limit_islands = 1024;

/// An island of a world, not yet built.
struct PlacedIsland {
  /// Also the id of its surface.
  std::string name;
  Whitebox whitebox;
  /// A rotation and an offset.
  Transform transform;
  /// A game may move it, so it has navigation of its own.
  bool moves = false;
};

/// What scatters a world's pieces on the mesh of its island `name`. `ground` is the world's own input.
ScatterInput scatter_input_on(const Mesh& island, const std::string& name, ScatterInput ground);

/// What scatters a world's pieces on its island `name`, in the whitebox's space. `ground` is the world's own input.
ScatterInput scatter_input_on(const Island& island, const std::string& name, ScatterInput ground);

}  // namespace underfoot
