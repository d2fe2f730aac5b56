#pragma once

#include "nav/loose_treads.hpp"
#include "nav/margins.hpp"
#include "nav/tiling.hpp"

namespace underfoot {

LooseTreads treads_of(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads,
                      Progress& progress);

}  // namespace underfoot
