#pragma once

#include <span>

#include "underfoot/base/math.hpp"
#include "underfoot/scatter/settings.hpp"

namespace underfoot {

/// How a budget is kept with no stored state: each square block keeps at most `quota` pieces, and the blocks are
/// large enough that no circle of the budget's radius touches more than `count / quota` of them.
struct BudgetBlocks {
  /// The side of a block.
  double size_m = 0;
  /// The most pieces in a block.
  int quota = 0;
  /// Nothing is kept this near a block's edge. Only budgets below 4 need it, since any circle can touch 4 blocks.
  double margin_m = 0;
};

/// The blocks that keep `budget`.
BudgetBlocks budget_blocks(const Budget& budget);

/// Where a class is most crowded.
struct WorstSpot {
  /// The middle of the circle.
  Vec2 at{0};
  /// How many pieces are in it.
  std::size_t count = 0;
};

/// The point that has the most of `points` within `radius_m`, searched to a tenth of a millimetre.
WorstSpot find_worst_spot(std::span<const Vec2> points, double radius_m);

}  // namespace underfoot
