#include "scatter/thinning.hpp"

#include <tuple>

#include "underfoot/base/cells.hpp"

namespace underfoot {

Rect whole_blocks(const BudgetBlocks& blocks, Rect region) {
  for (const Vec2& corner : {region.min, region.max}) {
    region.include(Cell::holding(corner, blocks.size_m).bounds(blocks.size_m).grown(0.001));
  }
  return region;
}

std::vector<std::size_t> thinned_out(const BudgetBlocks& blocks, std::span<const Contender> contenders) {
  std::vector<std::size_t> out;
  std::vector<std::tuple<Cell, std::uint64_t, std::size_t>> ranked;
  for (const auto& [at, rank, index] : contenders) {
    const Cell block = Cell::holding(at, blocks.size_m);
    if (blocks.margin_m > 0 && !block.bounds(blocks.size_m).grown(-blocks.margin_m).contains(at)) {
      out.push_back(index);
    } else {
      ranked.emplace_back(block, rank, index);
    }
  }
  std::ranges::sort(ranked);
  const auto quota = static_cast<std::size_t>(blocks.quota);
  for (std::size_t place = quota; place < ranked.size(); ++place) {
    const auto& [block, rank, index] = ranked[place];
    if (block == std::get<Cell>(ranked[place - quota])) out.push_back(index);
  }
  return out;
}

}  // namespace underfoot
