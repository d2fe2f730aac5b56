#pragma once

#include "brush/compile.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

/// A map's start, spawns, items, exits and deadly volumes, in the world's space.
Marks marks_of(const CompiledMap& map);

/// The same for a map that is one part of a level, whose kill height holds only under the map itself.
Marks marks_of_part(const CompiledMap& map);

}  // namespace underfoot
