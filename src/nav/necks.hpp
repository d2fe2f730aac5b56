#pragma once

#include "nav/air.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// Where two walls leave the treads less than `width_m`. The narrowest of each few stands for them all.
std::vector<Neck> necks_of(const std::vector<Tread>& treads, const Air& air, const AgentProfile& agent, double width_m);

}  // namespace underfoot
