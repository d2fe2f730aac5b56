#pragma once

#include "brush/compile.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

/// A monster this near a teleporter is taken to wait for that.
inline constexpr double closet_reach_m = 1.5;

/// Where and how the player reaches an entity, if it is anywhere.
std::optional<Mark> mark_of(const CompiledEntity& compiled, const CompiledMap& map);

/// A map's start, spawns, items, exits and deadly volumes, in the world's space.
Marks marks_of(const CompiledMap& map);

/// The same for a map that is one part of a level, whose kill height holds only under the map itself.
Marks marks_of_part(const CompiledMap& map);

}  // namespace underfoot
