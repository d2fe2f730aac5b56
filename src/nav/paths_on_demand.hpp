#pragma once

#include "nav/tile_paths.hpp"

namespace underfoot {

/// Builds each tile when a question first needs it, and keeps it. For one thread. `progress` must outlive the result.
TilePaths paths_on_demand(TiledLevel level, const AgentProfile& agent, Progress& progress);

}  // namespace underfoot
