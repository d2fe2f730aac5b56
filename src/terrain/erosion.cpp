#include "terrain/drainage.hpp"
#include "terrain/relief.hpp"

namespace underfoot {
namespace {

/// Sends each sample to the steepest of eight neighbours, with random weights. Water then wanders as much along the
/// axes as between them, where it would otherwise rule gullies along the grid. Flats keep their ways.
void wander(Drainage& drainage, std::uint64_t seed) {
  const Grid<float>& filled = drainage.filled_m;
  const std::ptrdiff_t down = filled.columns;
  const std::array<std::ptrdiff_t, 8> steps{-1, 1, -down, down, -1 - down, 1 - down, down - 1, down + 1};
  for (std::uint32_t cell = 0; cell < filled.values.size(); ++cell) {
    if (drainage.receivers[cell] == cell) continue;
    const std::uint64_t random = hash(seed, cell);
    float steepest = 0;
    std::uint32_t receiver = drainage.receivers[cell];
    for (std::size_t way = 0; way < steps.size(); ++way) {
      const auto other = static_cast<std::uint32_t>(cell + steps[way]);
      const auto weight = static_cast<float>((static_cast<int>(random >> 8 * way & 255U) + 90) * (way < 4 ? 99 : 70));
      const float slope = (filled.values[cell] - filled.values[other]) * weight;
      receiver = slope > steepest ? other : receiver;
      steepest = std::max(steepest, slope);
    }
    drainage.receivers[cell] = receiver;
  }
}

/// Rivers cannot cut the map's edge, so it follows the ground within.
void follow_at_edges(Grid<float>& heights) {
  const auto follow = [&](int column, int row) {
    const float within = heights.at(std::clamp(column, 1, heights.columns - 2), std::clamp(row, 1, heights.rows - 2));
    heights.at(column, row) = std::min(heights.at(column, row), within);
  };
  for (int column = 0; column < heights.columns; ++column) {
    for (const int row : {0, heights.rows - 1}) follow(column, row);
  }
  for (int row = 0; row < heights.rows; ++row) {
    for (const int column : {0, heights.columns - 1}) follow(column, row);
  }
}

/// Soil creeps downhill, most in the lowland.
void creep(Relief& relief, double share) {
  const Grid<float> before = relief.heights;
  for (int row = 1; row + 1 < before.rows; ++row) {
    for (int column = 1; column + 1 < before.columns; ++column) {
      const auto at = [&](int right, int down) { return static_cast<double>(before.at(column + right, row + down)); };
      const double mean =
          (4 * (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1)) + at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1)) / 20;
      const double softness = share * (1 - 0.75 * relief.highness.at(column, row));
      relief.heights.at(column, row) = static_cast<float>(Range{at(0, 0), mean}.at(softness));
    }
  }
}

}  // namespace

// The stream power law, solved from the sea upward as in Braun and Willett (2013).
void erode(Relief& relief, double cells, int rounds, std::uint64_t seed, Progress& progress) {
  std::vector<float>& heights = relief.heights.values;
  for (int round = 0; round < rounds; ++round) {
    Drainage drainage = drain(relief.heights, hash(seed, round));
    wander(drainage, hash(seed, round));
    const Flow flow = accumulate_flow(drainage.receivers);
    for (std::size_t rank = heights.size(); rank-- > 0;) {
      const std::uint32_t cell = flow.upstream_first[rank];
      if (drainage.receivers[cell] == cell || drainage.filled_m.values[cell] <= 0) continue;
      const double below = std::max(heights[drainage.receivers[cell]], 0.0F);
      const std::int64_t step = std::abs(std::int64_t{drainage.receivers[cell]} - cell);
      const double nearness = step == 1 || step == relief.heights.columns ? 1 : 0.7;
      const double power = cells / rounds * std::sqrt(flow.catchments[cell]) * nearness;
      // A hollow silts up.
      const double cut = heights[cell] > below ? (heights[cell] + power * below) / (1 + power) : below;
      heights[cell] = static_cast<float>(cut);
    }
    creep(relief, 0.35);
    follow_at_edges(relief.heights);
    progress.step();
  }
}

}  // namespace underfoot
