#pragma once

#include "crowd/walking.hpp"

namespace underfoot {

/// Starts an agent that has come to a link along it, or has it wait there for a lift. `discs` are those of the `grid`.
void begin_link(CrowdAgent& agent, const CrowdGround& ground, const DiscGrid& grid, std::span<const Disc> discs);
/// One tick of an agent that is on a link.
void travel(CrowdAgent& agent, const CrowdGround& ground, float delta_s);
/// Has an agent that is with a lift board it, ride it or leave it, as the platform now is.
void mind_lift(CrowdAgent& agent, const CrowdGround& ground);

}  // namespace underfoot
