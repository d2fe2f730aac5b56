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
};

/// What scatters a world's pieces on its island `name`, in the whitebox's space. `ground` is the world's own input.
ScatterInput scatter_input_on(const Island& island, const std::string& name, ScatterInput ground);

}  // namespace underfoot
