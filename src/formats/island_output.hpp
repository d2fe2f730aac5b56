#pragma once

#include "island/finalize.hpp"

namespace underfoot {

/// A .glb with a node for each level, `<name>_LOD0` and on, and the hulls as one static body's shapes.
std::string write_island_glb(const std::string& name, const FinishedIsland& island);

/// What `underfoot island --json` prints. A preview has no hulls and no levels.
std::string write_island_report(const FinishedIsland& island);

}  // namespace underfoot
