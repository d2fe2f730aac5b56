#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "base/hash.hpp"
#include "nav/distance_field.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/sector_cache.hpp"
#include "nav/tiles_on_demand.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/base/parallel.hpp"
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

/// 4 km of generated land with rocks and woods, and 20 places on its ground.
struct FourKilometres {
  FourKilometres() {
    NavQuery query(mesh);
    for (std::uint64_t index = 0; index < 20; ++index) {
      const Vec2 shares = index % 2 == 0 ? Vec2(0.1, 0.9) : Vec2(0.9, 0.1);
      const Vec2 along(shares.x, glm::mix(shares.x, shares.y, 0.3 * unit(hash(index, 1))));
      const Vec2 at = glm::mix(level.bounds.min, level.bounds.max, index % 4 < 2 ? along : Vec2(along.y, along.x));
      ends.push_back(query.nearest({at.x, loaded.solids.ground.value().surface()->at(at).height, at.y}).value());
    }
  }

  Progress progress;
  LoadedLevel loaded = load_level(PROJECT_FOLDER "/bench/four_km.json", {}, DiskReader(), progress);
  TiledLevel level = level_of(loaded.solids, loaded.bounds(), nav_tile_m);
  OnDemand settings;
  TiledNavMesh mesh = tiles_on_demand(level, {}, progress, settings);
  std::vector<Vec3> ends;
};

double seconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// With nothing prepared. Its tiles are built for the first path, and kept for the rest.
void path_across_4_km(benchmark::State& state) {
  const FourKilometres world;
  NavQuery query(world.mesh);
  Path path;
  state.counters["first_s"] = seconds_of([&] { path = query.find(world.ends[0], world.ends[1]); });
  state.counters["tiles"] = static_cast<double>(world.settings.cache->size());
  state.counters["length_m"] = path.length_m;
  if (path.outcome != Path::Outcome::found) state.SkipWithError("there is no way");
  while (state.KeepRunning()) query.find(world.ends[0], world.ends[1]);
}

/// The same, with its sectors made once.
struct Prepared : FourKilometres {
  Prepared() {
    SectorCache cache;
    const OnDemand passing{.cache = std::make_shared<TileCache>(4096)};
    const std::clock_t start = std::clock();
    parallel_for(2, 0, [&](std::size_t /*thread*/) {
      while (cache.advance(tiles_on_demand(level, {}, progress, passing), 0) < 1) {
      }
    });
    cpu_s = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    sectors = cache.graph_at(0);
  }

  static Prepared& one() {
    static Prepared world;
    return world;
  }

  /// With a new mesh and new working memory, as `request_path` has.
  Path find(const Vec3& from, const Vec3& to) {
    TiledNavMesh own = tiles_on_demand(level, {}, progress, settings);
    own.sectors = sectors;
    return NavQuery(std::move(own)).find(from, to);
  }

  std::shared_ptr<const SectorGraph> sectors;
  double cpu_s = 0;
};

/// The first round builds the tiles at the ends.
void prepared_path_across_4_km(benchmark::State& state) {
  Prepared& world = Prepared::one();
  const std::span<const Vec3> ends = world.ends;
  state.counters["preparing_cpu_s"] = world.cpu_s;
  state.counters["first_ms"] = 1e3 / 19 * seconds_of([&] {
                                 for (std::size_t end = 1; end < 20; ++end) world.find(ends[end - 1], ends[end]);
                               });
  state.counters["length_m"] = world.find(ends[0], ends[1]).length_m;
  time_each(state, ends, [&](const Vec3& from, const Vec3& to) { world.find(from, to); });
}

/// To 20 places over 3 km away that cannot be reached. Each answer has the way to the nearest place that can.
void prepared_proof_of_no_way(benchmark::State& state) {
  Prepared& world = Prepared::one();
  std::vector<Vec3> cut_off;
  for (std::uint64_t seed = 0; cut_off.size() < 20 && seed < 3000; ++seed) {
    const auto numbers =
        world.sectors->waypoints_in(world.sectors->cells()[hash(seed, 0) % world.sectors->cells().count()]);
    const Vec3 at =
        numbers.empty() ? world.ends[0] : world.sectors->waypoint(numbers[hash(seed, 1) % numbers.size()]).at;
    if (glm::distance(at, world.ends[0]) > 3000 &&
        world.find(world.ends[0], at).outcome == Path::Outcome::not_connected)
      cut_off.push_back(at);
  }
  state.counters["places"] = static_cast<double>(cut_off.size());
  if (cut_off.empty()) state.SkipWithError("every place can be reached");
  if (!cut_off.empty())
    time_each(state, cut_off, [&](const Vec3& to, const Vec3& /*next*/) { world.find(world.ends[0], to); });
}

BENCHMARK(prepared_path_across_4_km)->Unit(benchmark::kMillisecond)->Iterations(2000);
BENCHMARK(prepared_proof_of_no_way)->Unit(benchmark::kMillisecond)->Iterations(1000);
BENCHMARK(path_across_4_km)->Unit(benchmark::kMillisecond)->Iterations(5);
BENCHMARK(path_in_streamed_tiles)->Unit(benchmark::kMicrosecond);
BENCHMARK(path_with_costs)->Unit(benchmark::kMicrosecond);
BENCHMARK(distance_field_of_30_m)->Unit(benchmark::kMicrosecond);
BENCHMARK(move_a_crate)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace underfoot
