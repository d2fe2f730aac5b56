#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "nav/distance_field.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/tiles_on_demand.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

/// 128 m of the demo round its start, as a game has it round a viewer, and trips between points that its player
/// reaches.
struct Surroundings {
  explicit Surroundings(const decltype(AgentProfile::costs)& costs = {}) {
    Progress progress;
    const LoadedLevel loaded = load_level(PROJECT_FOLDER "/examples/demo/world.json", {}, DiskReader(), progress);
    const Vec3 start = loaded.marks.start.value().at;
    AgentProfile agent;
    agent.costs = costs;
    const TiledLevel level = level_of(loaded.solids, Rect::around(flatten(start), 64), nav_tile_m);
    mesh = std::make_shared<const TiledNavMesh>(all_tiles(level, agent, 0, progress));
    NavQuery query(mesh);
    for (std::uint64_t seed = 0; seed < 300; ++seed)
      ends.push_back(query.random_point(query.nearest(start).value(), 48, seed).value());
  }

  std::shared_ptr<const TiledNavMesh> mesh;
  std::vector<Vec3> ends;
};

/// `work` is given each two ends in turn.
void time_each(benchmark::State& state, std::span<const Vec3> ends, const auto& work) {
  std::vector<double> costs_us;
  for (std::size_t index = 0; state.KeepRunning(); ++index) {
    const auto start = std::chrono::steady_clock::now();
    work(ends[index % ends.size()], ends[(index + 1) % ends.size()]);
    costs_us.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(costs_us);
  for (const int percent : {50, 99})
    state.counters["p" + std::to_string(percent) + "_us"] = costs_us[costs_us.size() * percent / 100];
}

void path_in_streamed_tiles(benchmark::State& state) {
  static const Surroundings world;
  time_each(state, world.ends, [](const Vec3& from, const Vec3& to) { NavQuery(world.mesh).find(from, to); });
}

void path_with_costs(benchmark::State& state) {
  static const Surroundings world({{"road", 0.7}, {"water", 3}});
  time_each(state, world.ends, [](const Vec3& from, const Vec3& to) { NavQuery(world.mesh).find(from, to); });
}

void distance_field_of_30_m(benchmark::State& state) {
  static const Surroundings world;
  time_each(state, world.ends,
            [](const Vec3& from, const Vec3& /*to*/) { const DistanceField field(world.mesh, {}, {&from, 1}, 30); });
}

/// Moves one of 100 crates, and carves the tiles under it.
void move_a_crate(benchmark::State& state) {
  static const Surroundings world;
  NavModifiers modifiers;
  const auto put = [&](std::uint64_t key, const Vec3& at) {
    const Polytope crate = transformed(box_polytope(Vec3(1)), {rotation_deg({0, at.x, 0}), at + Vec3(0, 0.5, 0)});
    modifiers.volumes[key] = std::make_shared<const NavVolume>(NavVolume{NavVolume::Kind::body, {crate.points}});
  };
  for (std::uint64_t key = 1; key <= 100; ++key) put(key, world.ends[key]);
  std::shared_ptr<const TiledNavMesh> mesh;
  time_each(state, world.ends, [&](const Vec3& at, const Vec3& /*next*/) {
    put(1, at);
    mesh = with_modifiers(world.mesh, 0, modifiers, mesh.get());
    benchmark::DoNotOptimize(mesh->stand(at, 1));
  });
}

/// Across 4 km of generated land with rocks and woods. Its tiles are built for the first path, and kept for the rest.
void path_across_4_km(benchmark::State& state) {
  Progress progress;
  const LoadedLevel loaded = load_level(PROJECT_FOLDER "/bench/four_km.json", {}, DiskReader(), progress);
  const TiledLevel level = level_of(loaded.solids, loaded.bounds(), nav_tile_m);
  const OnDemand settings;
  const AgentProfile agent;
  NavQuery query(tiles_on_demand(level, agent, progress, settings));
  const auto end_at = [&](const Vec2& share) {
    const Vec2 at = glm::mix(level.bounds.min, level.bounds.max, share);
    return query.nearest({at.x, loaded.solids.ground.value().surface()->at(at).height, at.y}).value();
  };
  const std::array ends{end_at(Vec2(0.15)), end_at(Vec2(0.85))};
  const auto start = std::chrono::steady_clock::now();
  const Path path = query.find(ends[0], ends[1]);
  state.counters["first_s"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  state.counters["tiles"] = static_cast<double>(settings.cache->size());
  state.counters["length_m"] = path.length_m;
  if (path.outcome != Path::Outcome::found) state.SkipWithError("there is no way");
  while (state.KeepRunning()) query.find(ends[0], ends[1]);
}

BENCHMARK(path_across_4_km)->Unit(benchmark::kMillisecond)->Iterations(5);
BENCHMARK(path_in_streamed_tiles)->Unit(benchmark::kMicrosecond);
BENCHMARK(path_with_costs)->Unit(benchmark::kMicrosecond);
BENCHMARK(distance_field_of_30_m)->Unit(benchmark::kMicrosecond);
BENCHMARK(move_a_crate)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace underfoot
