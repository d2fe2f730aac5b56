#pragma once

#include "scatter/hand_placements.hpp"

namespace underfoot {

/// Of all the rows on one surface.
inline constexpr double rows_limit_pieces = 200'000;
/// On a slope, a piece that stands end to end grows by up to this factor, so that its ends still meet its neighbours'.
inline constexpr double row_stretch_limit = 1.5;

/// Adds the row's pieces to `entries`. Where they are does not depend on the ground. Throws an Error at `place`, which
/// begins each key, for an unknown piece or past the limit.
void add_row(const Rule& rule, const PieceRow& row, const std::string& place, std::vector<HandEntry>& entries);

}  // namespace underfoot
