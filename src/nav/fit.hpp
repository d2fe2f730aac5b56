#pragma once

#include "nav/air.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

/// Throws an Error for a profile out of range.
NavMesh fit_agent(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads,
                  Progress& progress);

}  // namespace underfoot
