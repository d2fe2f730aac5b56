#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "nav/tile_builder.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

/// Rebuilds each tile of the demo that has ground, for its player.
void tile_rebuild(benchmark::State& state) {
  Progress progress;
  const LoadedLevel loaded = load_level(PROJECT_FOLDER "/examples/demo/world.json", {}, DiskReader(), progress);
  const TiledLevel level = level_of(loaded.solids, loaded.bounds(), nav_tile_m);
  const CellBlock cells = level.grid.covering(level.bounds.grown(-1));
  std::vector<double> costs_ms;
  while (state.KeepRunning()) {
    for (std::size_t index = 0; index < cells.count(); ++index) {
      const auto start = std::chrono::steady_clock::now();
      const NavTile tile =
          TileBuilder(TileInput::of(level, cells[index], {loaded.agents[0]}), 1, progress).fit(loaded.agents[0]);
      const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
      if (!tile.mesh.polys.empty()) costs_ms.push_back(took.count());
    }
  }
  std::ranges::sort(costs_ms);
  for (const int percent : {50, 90, 99})
    state.counters["p" + std::to_string(percent) + "_ms"] = costs_ms[costs_ms.size() * percent / 100];
  state.counters["worst_ms"] = costs_ms.back();
}

BENCHMARK(tile_rebuild)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
