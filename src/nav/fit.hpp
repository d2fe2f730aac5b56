#pragma once

#include "nav/air.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

struct Fitted {
  WalkMesh mesh;
  std::vector<Neck> necks;
};

/// Throws an Error for a profile out of range.
Fitted fit_agent(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads, Progress& progress);

}  // namespace underfoot
