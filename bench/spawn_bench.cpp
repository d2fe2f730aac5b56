// Ferns in clusters of 4 or 5 within 3 or 4 m, 0.75 m apart, among the rocks of the benchmark's world.
#include <benchmark/benchmark.h>

#include <cstdlib>

#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "world/world_surfaces.hpp"

namespace underfoot {
namespace {

/// The arguments are the tries in 100 square metres, and `block`.
void clusters(benchmark::State& state) {
  const char* path = std::getenv("UNDERFOOT_BENCH_WORLD");  // NOLINT(concurrency-mt-unsafe)
  const World world = load_world(path != nullptr ? path : "", DiskReader()).world;
  ScatterInput input =
      scatter_input_of(world.description(), world.scatter.surface_id(), world.description().ground.surface(), true);
  input.settings.classes = default_classes();
  for (const char* id : {"fern_a", "fern_b", "fern_c"}) input.kit.push_back({.id = id, .class_name = "plant"});
  input.settings.spawners = {{.biome = input.biomes.all().back().name,
                              .pattern = "^fern",
                              .density = static_cast<double>(state.range(0)) / 100,
                              .block = static_cast<int>(state.range(1)),
                              .cluster_count = {4, 5},
                              .cluster_radius_m = Range{3, 4},
                              .cluster_min_distance_m = 0.75}};
  const Scatter scatter(input);
  std::int64_t plants = 0;
  Progress progress;
  while (state.KeepRunning()) {
    scatter.for_each_tile({{0, 0}, {700, 700}}, 1, progress, [&](const std::vector<Placement>& tile) {
      plants += std::ranges::count_if(tile, &Placement::is_spawned);
      return InTurn();
    });
  }
  state.SetItemsProcessed(plants);
}

BENCHMARK(clusters)->Args({2, 1})->Args({10, 1})->Args({50, 1})->Args({50, 0})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
