#pragma once

#include <span>
#include <vector>

#include "underfoot/scatter/budget.hpp"

namespace underfoot {

/// A piece that asks for a share of an enforced budget.
struct Contender {
  Vec2 at{0};
  /// The lowest in a block stay.
  std::uint64_t rank = 0;
  std::size_t index = 0;
};

/// `region`, widened to whole blocks.
Rect whole_blocks(const BudgetBlocks& blocks, Rect region);

/// The `index` of each contender that the budget has no room for.
std::vector<std::size_t> thinned_out(const BudgetBlocks& blocks, std::span<const Contender> contenders);

}  // namespace underfoot
