#pragma once

#include "nav/margins.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// The agent's treads, with their portals.
std::vector<Tread> treads_of(const Air& air, const AgentProfile& agent, unsigned threads, Progress& progress);

}  // namespace underfoot
