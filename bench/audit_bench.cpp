#include <benchmark/benchmark.h>

#include <filesystem>

#include "audit/audit.hpp"
#include "geometry/boundary.hpp"
#include "geometry/triangle_surface.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/map_play.hpp"

namespace underfoot {
namespace {

/// Copies of a shipped level side by side, each with a teleporter from the first one's start.
void audit_copies_of_a_map(benchmark::State& state) {
  const std::string path = PROJECT_FOLDER "/../shared/levels/id_e2m2.map";
  if (!std::filesystem::exists(path)) {
    state.SkipWithError("the level is not beside the checkout");
    return;
  }
  const CompiledMap map = as_played(load_map(path, {}, DiskReader()));
  LoadedLevel level{.play = Play()};
  NavScene links{.indoors = std::vector<Vec3>()};
  for (int copy = 0; copy < state.range(0); ++copy) {
    const Vec3 offset(200.0 * copy, 0, 0);
    add_map(map, path, {.origin = offset}, DiskReader(), level);
    const Vec3 start = level.marks.start.value().at;
    if (copy > 0) links.links.push_back({LinkKind::teleporter, "", {start, start}, start + offset});
  }
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(links)));
  const AuditSettings settings{.agents = {quake_player(map.rules)}, .threads = 1, .play = level.play.value()};
  Progress progress;
  while (state.KeepRunning()) {
    const Audit made = audit(level_of(level.solids, level.bounds(), audit_tile_m), level.marks, settings, progress);
    state.counters["routes"] = static_cast<double>(made.routes.size());
  }
}
BENCHMARK(audit_copies_of_a_map)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond);

/// 100 m of hills as a mesh, with so many samples along a side.
void audit_hill_mesh(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  Grid<float> heights(side, side);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      heights.at(column, row) = static_cast<float>(6 * std::sin(17.0 * column / side) * std::cos(19.0 * row / side));
  }
  const Mesh mesh = triangles_of({std::make_shared<const Heightfield>(std::move(heights), Rect{{0, 0}, {100, 100}})});
  const TiledLevel level = as_one_tile({{{std::make_shared<const TriangleSurface>(mesh)}}});
  Progress progress;
  while (state.KeepRunning()) {
    const Audit made = audit(level, {.start = Mark{"", {9, 9, 16.5}}, .kill_height_m = -20},
                             {.agents = {addon_player()}, .threads = 1}, progress);
    state.counters["reached_m2"] = made.reached_m2[0];
  }
  state.counters["triangles"] = static_cast<double>(mesh.triangle_count());
}
BENCHMARK(audit_hill_mesh)->Arg(51)->Arg(159)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
