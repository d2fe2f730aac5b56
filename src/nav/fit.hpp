#pragma once

#include "nav/air.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

struct Fitted {
  NavMesh mesh;
  std::vector<Chokepoint> chokepoints;
};

/// Throws an Error for a profile out of range.
Fitted fit_agent(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads, Progress& progress);

}  // namespace underfoot
