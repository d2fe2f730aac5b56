#pragma once

#include "underfoot/audit/marks.hpp"
#include "underfoot/brush/compile.hpp"

namespace underfoot {

/// A map's start, spawns, items, exits and deadly volumes, in the world's space.
Marks marks_of(const CompiledMap& map);

}  // namespace underfoot
