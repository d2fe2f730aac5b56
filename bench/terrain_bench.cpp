#include <benchmark/benchmark.h>

#include <queue>

#include "terrain/drainage.hpp"
#include "terrain/land.hpp"
#include "terrain/water.hpp"

namespace underfoot {
namespace {

Heightfield land_of(std::int64_t side) {
  Progress progress;
  return generate_land(
      {.form = LandSettings::Form::land, .size_m = Vec2(static_cast<double>(side - 1)), .hill_size_m = 400}, 1, 1,
      progress);
}

void terrain_with_water(benchmark::State& state) {
  Progress progress;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(add_water(land_of(state.range(0)), {.sea_level_m = 0}, progress));
  }
}

/// It also finds where each sample drains, which the peer does not.
void terrain_fill(benchmark::State& state) {
  const Heightfield land = land_of(2048);
  while (state.KeepRunning()) benchmark::DoNotOptimize(drain(land.heights_m(), 0));
}

/// The peer: Priority-Flood with every cell in one binary heap (Barnes, Lehman and Mulla, 2014, algorithm 1).
Grid<float> filled_by_heap(Grid<float> levels) {
  using Entry = std::pair<float, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  Grid<std::uint8_t> is_closed(levels.columns, levels.rows);
  const auto reach = [&](int column, int row, float level) {
    if (column < 0 || row < 0 || column >= levels.columns || row >= levels.rows || is_closed.at(column, row) != 0)
      return;
    is_closed.at(column, row) = 1;
    levels.at(column, row) = std::max(levels.at(column, row), level);
    open.emplace(levels.at(column, row), row * levels.columns + column);
  };
  for (int along = 0; along < std::max(levels.columns, levels.rows); ++along) {
    for (const int row : {0, levels.rows - 1}) reach(along, row, -1e30F);
    for (const int column : {0, levels.columns - 1}) reach(column, along, -1e30F);
  }
  while (!open.empty()) {
    const auto [level, cell] = open.top();
    open.pop();
    for (const auto [right, down] :
         std::array<std::array<int, 2>, 6>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}}) {
      reach(static_cast<int>(cell) % levels.columns + right, static_cast<int>(cell) / levels.columns + down, level);
    }
  }
  return levels;
}

void terrain_fill_by_heap(benchmark::State& state) {
  const Heightfield land = land_of(2048);
  if (filled_by_heap(land.heights_m()).values != drain(land.heights_m(), 0).filled_m.values) {
    state.SkipWithError("the two fills differ");
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(filled_by_heap(land.heights_m()));
}

// Each size has ten times the samples of the one before.
BENCHMARK(terrain_with_water)->Arg(648)->Arg(2048)->Arg(6476)->Unit(benchmark::kMillisecond);
BENCHMARK(terrain_fill)->Unit(benchmark::kMillisecond);
BENCHMARK(terrain_fill_by_heap)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
