// Run by scripts/bench, which passes the benchmark's world in UNDERFOOT_BENCH_WORLD.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <numbers>

#include "base/hash.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot {
namespace {

constexpr double side_m = 3000;

const Scatter& bench_scatter() {
  static const LoadedWorld loaded = [] {
    const char* path = std::getenv("UNDERFOOT_BENCH_WORLD");  // NOLINT(concurrency-mt-unsafe)
    return load_world(path != nullptr ? path : "", DiskReader());
  }();
  return loaded.world.scatter;
}

void rule(benchmark::State& state) {
  const Scatter& scatter = bench_scatter();
  std::int64_t placements = 0;
  Progress progress;
  while (state.KeepRunning()) {
    scatter.for_each_tile({{0, 0}, {side_m, side_m}}, 1, progress, [&](const std::vector<Placement>& tile) {
      placements += std::ssize(tile);
      return InTurn();
    });
  }
  state.SetItemsProcessed(placements);
}

void rule_without_simd(benchmark::State& state) {
  hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets().back());
  rule(state);
  hwy::SetSupportedTargetsForTest(0);
}

/// The peer: Bridson's Poisson-disc sampling (2007) with 30 tries, which is the usual way to keep a gap. It has one
/// radius, needs the whole region at once, and only drops each point onto the ground.
class PoissonDisc {
 public:
  explicit PoissonDisc(const Surface& ground) : ground_(&ground), grid_(cells, cells, Vec3(not_a_number)) {}

  std::int64_t fill() {
    add(Vec2(side_m / 2));
    while (!active_.empty()) {
      const std::size_t index = hash(1, rolls_++) % active_.size();
      if (try_round(active_[index])) continue;
      active_[index] = active_.back();
      active_.pop_back();
    }
    return count_;
  }

 private:
  static constexpr double spacing_m = 4.4;
  static constexpr double cell_m = spacing_m / std::numbers::sqrt2;
  static constexpr int cells = static_cast<int>(side_m / cell_m) + 5;

  static int cell_of(double coordinate) { return static_cast<int>(coordinate / cell_m) + 2; }

  bool try_round(Vec2 centre) {
    for (int attempt = 0; attempt < 30; ++attempt) {
      const double angle = unit(hash(2, rolls_++)) * 2 * std::numbers::pi;
      const Vec2 point = centre + Vec2(std::cos(angle), std::sin(angle)) * spacing_m * (1 + unit(hash(3, rolls_++)));
      if (!Rect{{0, 0}, {side_m, side_m}}.contains(point) || is_crowded(point)) continue;
      add(point);
      return true;
    }
    return false;
  }

  [[nodiscard]] bool is_crowded(const Vec2& point) const {
    for (int row = cell_of(point.y) - 2; row <= cell_of(point.y) + 2; ++row) {
      for (int column = cell_of(point.x) - 2; column <= cell_of(point.x) + 2; ++column) {
        if (length_squared(flatten(grid_.at(column, row)) - point) < spacing_m * spacing_m) return true;
      }
    }
    return false;
  }

  void add(const Vec2& point) {
    grid_.at(cell_of(point.x), cell_of(point.y)) = {point.x, ground_->at(point).height, point.y};
    active_.push_back(point);
    ++count_;
  }

  const Surface* ground_;
  Grid<Vec3> grid_;
  std::vector<Vec2> active_;
  std::uint64_t rolls_ = 0;
  std::int64_t count_ = 0;
};

void peer_poisson_disc(benchmark::State& state) {
  const Surface& ground = bench_scatter().surface();
  std::int64_t placements = 0;
  while (state.KeepRunning()) placements += PoissonDisc(ground).fill();
  state.SetItemsProcessed(placements);
}

BENCHMARK(rule)->Unit(benchmark::kMillisecond);
BENCHMARK(rule_without_simd)->Unit(benchmark::kMillisecond);
BENCHMARK(peer_poisson_disc)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
