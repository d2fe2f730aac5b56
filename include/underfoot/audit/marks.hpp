#pragma once

#include <optional>
#include <string>
#include <vector>

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// Of each kind, in a world file.
inline constexpr double mark_limit = 100'000;

/// A point that matters to the game. It falls to the ground under it.
struct Mark {
  std::string name;
  Vec3 at{0};
};

/// What a level's maker means by it.
struct Marks {
  std::optional<Mark> start;
  /// Spawns, items and whatever else must be reached.
  std::vector<Mark> points{};
  /// They must be reached too, and there need be no way back from one.
  std::vector<Mark> goals{};
  /// An agent that gets below this, or touches one of the volumes, dies and starts again.
  double kill_height_m = -infinity;
  std::vector<Polytope> kill_volumes{};
  /// An agent gets through these alive. One that is stuck can stay in them until it dies.
  std::vector<Box> hurt_boxes{};
};

/// Adds all of `other`, moved by `transform`. If both have a start, that of `other` becomes a point.
void append(Marks& marks, const Marks& other, const Transform& transform);

}  // namespace underfoot
