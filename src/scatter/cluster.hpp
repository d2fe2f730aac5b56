#pragma once

#include <vector>

#include "scatter/plot.hpp"
#include "scatter/rule.hpp"

namespace underfoot {

struct Spawn {
  Placement placement;
  Taken taken;
};

/// Where a spawner tries in one of its squares.
Vec2 try_point(const RuleSpawner& spawner, const Cell& site);

/// Makes the try at `centre`: adds its members to `spawns`, and takes their room in `plot`, which must hold the whole
/// cluster.
void try_cluster(const Rule& rule, std::uint32_t spawner, const Cell& site, const Vec2& centre, Plot& plot,
                 std::vector<Spawn>& spawns);

}  // namespace underfoot
