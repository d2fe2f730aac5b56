#pragma once

#include <functional>
#include <vector>

#include "scatter/plot.hpp"
#include "scatter/rule.hpp"

namespace underfoot {

/// The solids that no spawner placed, of which it must give all that reach into a region with their gaps.
using SolidsNear = std::function<std::vector<Taken>(const Rect& region)>;

/// Adds the spawners' placements in `region`, of one class or of all. They keep clear of `solids`, and those that are
/// in the way of the `newcomers` are left out, with nothing in their place.
void spawn(const Rule& rule, const Rect& region, std::optional<std::size_t> piece_class, const SolidsNear& solids,
           std::span<const Taken> newcomers, std::vector<Placement>& placements);

}  // namespace underfoot
