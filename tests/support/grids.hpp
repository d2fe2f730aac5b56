#pragma once

#include <vector>

#include "support/property.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot::test {

/// Of any proportions, with flats, basins inside basins, heights below zero and sometimes holes.
Grid<float> random_heights(Random& random);

/// Those that share a triangle's edge with `cell`.
std::vector<std::size_t> samples_beside(const Grid<float>& heights, std::size_t cell);

/// Whether rain leaves there: at the edge, or beside a hole.
bool is_exit(const Grid<float>& heights, std::size_t cell);

/// Drowns everything, and lets the water run off until nothing changes.
Grid<float> slowly_filled(const Grid<float>& heights);

}  // namespace underfoot::test
