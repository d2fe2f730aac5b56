#include "underfoot/scatter/budget.hpp"

namespace underfoot {
namespace {

/// Lengths here are whole 128ths of a block, so the answer is the same everywhere.
constexpr std::int64_t block = 128;

std::int64_t blocks_touched(std::int64_t x, std::int64_t z, std::int64_t radius) {
  const auto distance = [](std::int64_t from, std::int64_t index) {
    return std::max({index * block - from, from - (index + 1) * block, std::int64_t{0}});
  };
  const std::int64_t span = radius / block + 1;
  std::int64_t count = 0;
  for (std::int64_t row = -span; row <= span; ++row) {
    for (std::int64_t column = -span; column <= span; ++column) {
      const std::int64_t dx = distance(x, column);
      const std::int64_t dz = distance(z, row);
      if (dx * dx + dz * dz <= radius * radius) ++count;
    }
  }
  return count;
}

/// No circle touches more. By symmetry its centre is in an eighth of a block, where it is within 3 of a centre tried.
std::int64_t most_blocks_touched(std::int64_t radius) {
  std::int64_t most = 0;
  for (std::int64_t x = 2; x < block / 2; x += 4) {
    for (std::int64_t z = 2; z <= x; z += 4) most = std::max(most, blocks_touched(x, z, radius + 3));
  }
  return most;
}

}  // namespace

BudgetBlocks budget_blocks(const Budget& budget) {
  if (budget.count < 4) return {budget.within_m * 4, budget.count, budget.within_m * 1.001};
  // More blocks waste less at the circle's rim. Fewer, with larger quotas, leave sparse ground alone.
  // With at least 72 of them, dense ground keeps at least two thirds of its budget.
  const int quota = std::max(1, budget.count / 72);
  std::int64_t fits = 1;
  std::int64_t too_large = 8 * block;
  while (too_large - fits > 1) {
    const std::int64_t radius = (fits + too_large) / 2;
    (most_blocks_touched(radius) * quota <= budget.count ? fits : too_large) = radius;
  }
  return {budget.within_m * block / static_cast<double>(fits), quota};
}

}  // namespace underfoot
