// Islands, on the whitebox that UNDERFOOT_BENCH_WHITEBOX names.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>

#include "pipeline/island_file.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

Whitebox bench_whitebox() {
  const char* path = std::getenv("UNDERFOOT_BENCH_WHITEBOX");  // NOLINT(concurrency-mt-unsafe): no thread has started.
  return load_whitebox(path != nullptr ? path : "", DiskReader());
}

void preview(benchmark::State& state, const Whitebox& whitebox) {
  Progress progress;
  for (auto _ : state) {  // NOLINT(clang-analyzer-deadcode.DeadStores)
    state.counters["triangles"] = static_cast<double>(Island(whitebox, 1, progress).mesh().triangle_count());
  }
}

void island_preview(benchmark::State& state) { preview(state, bench_whitebox()); }
BENCHMARK(island_preview)->Unit(benchmark::kMillisecond);

/// Two builds in turn on two threads, against two builds at once on one each. They alternate, as the cores' speed
/// drifts.
void island_two_threads(benchmark::State& state) {
  const Whitebox whitebox = bench_whitebox();
  const auto seconds_for_two = [&](unsigned at_once, unsigned threads) {
    const auto start = std::chrono::steady_clock::now();
    parallel_for(2, at_once, [&](std::size_t /*build*/) {
      Progress progress;
      benchmark::DoNotOptimize(Island(whitebox, threads, progress));
    });
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  double separate = 0;
  double together = 0;
  for (auto _ : state) {  // NOLINT(clang-analyzer-deadcode.DeadStores)
    separate += seconds_for_two(2, 1);
    together += seconds_for_two(1, 2);
  }
  state.counters["share_of_separate_runs"] = separate / together;
}
BENCHMARK(island_two_threads)->Iterations(10)->Unit(benchmark::kMillisecond);

void island_ten_copies(benchmark::State& state) {
  Whitebox whitebox = bench_whitebox();
  const std::vector<Shape> one = std::exchange(whitebox.shapes, {});
  for (int copy = 0; copy < 10; ++copy) {
    const Vec3 at(copy * 111.1 - 500, copy % 3 * 17.3, copy * 7 % 10 * 111.1 - 500);
    whitebox.shapes.push_back({.kind = Shape::Kind::group, .transform = {.origin = at}, .children = one});
  }
  preview(state, whitebox);
}
BENCHMARK(island_ten_copies)->Unit(benchmark::kMillisecond);

/// A 4 m box is dragged round the top of the island, half a metre at a time.
void island_edit(benchmark::State& state) {
  Whitebox whitebox = bench_whitebox();
  whitebox.shapes.push_back({.size = Vec3(4)});
  Progress progress;
  Island island(whitebox, 1, progress);
  double turn_deg = 0;
  double blocks = 0;
  for (auto _ : state) {  // NOLINT(clang-analyzer-deadcode.DeadStores)
    const SinCos turn = sin_cos_deg(turn_deg += 2.4);
    whitebox.shapes.back().transform.origin = {12 * turn.cos, 4, 12 * turn.sin};
    island = Island(whitebox, 1, progress, &island);
    blocks += static_cast<double>(island.blocks_meshed());
  }
  state.counters["blocks"] = benchmark::Counter(blocks, benchmark::Counter::kAvgIterations);
}
BENCHMARK(island_edit)->Iterations(150)->Unit(benchmark::kMillisecond);

void island_finalize(benchmark::State& state) {
  const Whitebox whitebox = bench_whitebox();
  Progress progress;
  for (auto _ : state) {  // NOLINT(clang-analyzer-deadcode.DeadStores)
    state.counters["hulls"] = static_cast<double>(finalize(Island(whitebox, 1, progress), 1, progress).hulls.size());
  }
}
BENCHMARK(island_finalize)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
