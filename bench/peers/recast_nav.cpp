// Navigation beside Recast's, on the maps given: `recast_nav ours|recast MAP [COPIES]`. One run measures one of the
// two, so that the peak of its memory is its own.
#include <recastnavigation/Recast.h>
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <memory>
#include <random>
#include <utility>

#include "pipeline/map_file.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

double cpu_ms() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Side by side, each with its own links.
NavScene copies_of(const NavScene& one, int count) {
  Box bounds;
  for (const Box& box : obstruction_bounds(one)) bounds.include(box);
  NavScene all{.indoors = std::vector<Vec3>()};
  for (int copy = 0; copy < count; ++copy) append(all, one, {.origin = {copy * std::ceil(bounds.size().x + 4), 0, 0}});
  return all;
}

NavScene read_scene(const std::string& path) {
  Warnings warnings;
  return load_nav_scene(load_map(path, {}, DiskReader()), path, DiskReader(), warnings);
}

/// Between points drawn evenly over the polygons, of pairs that are connected.
void time_paths(Pathfinder& finder, const NavMesh& mesh) {
  std::vector<double> areas;
  for (const NavPolygon& poly : mesh.polys) areas.push_back(area_vector(poly.polygon).y);
  std::discrete_distribution<std::size_t> pick(areas.begin(), areas.end());
  std::mt19937 random(1);
  std::vector<double> times;
  for (int tries = 0; tries < 200'000 && times.size() < 2000; ++tries) {
    const Vec3 from = middle_of(mesh.polys[pick(random)].polygon);
    const Vec3 to = middle_of(mesh.polys[pick(random)].polygon);
    const auto start = std::chrono::steady_clock::now();
    if (finder.find(from, to).outcome != Path::Outcome::found) continue;
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  if (!times.empty())
    std::printf(", a path %.0f us (99%%: %.0f)", times[times.size() / 2], times[times.size() * 99 / 100]);
}

void run_ours(const std::string& path, int copies) {
  Progress progress;
  const double start = cpu_ms();
  NavScene scene = read_scene(path);
  for (int copy = 1; copy < copies; ++copy) read_scene(path);
  if (copies > 1) scene = copies_of(scene, copies);
  const double read = cpu_ms();
  const auto navigation = std::make_shared<const Navigation>(build_navigation(std::exchange(scene, {}), 1, progress));
  const double built = cpu_ms();
  const auto mesh = std::make_shared<const NavMesh>(fit_agent(*navigation, default_agent({}), 1, progress));
  const double fitted = cpu_ms();
  Pathfinder finder(navigation, mesh);
  const double ready = cpu_ms();
  std::printf("%.0f ms (read %.0f, build %.0f, fit %.0f, prepare paths %.0f), %zu polygons", ready - start,
              read - start, built - read, fitted - built, ready - fitted, mesh->polys.size());
  time_paths(finder, *mesh);
}

/// The steps and settings of Recast's own solo-mesh sample, with cells 4 units wide and 2 high. Reading is not timed.
void run_recast(const std::string& path) {
  Mesh mesh;
  for (const Solid& solid : read_scene(path).solids) append_shape(mesh, triangles_of(solid));
  const double start = cpu_ms();
  constexpr float cell = 4.F / 32;
  constexpr float cell_height = 2.F / 32;
  constexpr int height = 28;
  constexpr int climb = 9;
  const glm::vec3 min = bounds_of(mesh).min;
  const glm::vec3 max = bounds_of(mesh).max;
  const auto* indices = reinterpret_cast<const int*>(mesh.indices.data());
  const auto vertices = static_cast<int>(mesh.positions.size());
  const auto triangles = static_cast<int>(mesh.triangle_count());
  rcContext context(false);
  int columns = 0;
  int rows = 0;
  rcCalcGridSize(&min.x, &max.x, cell, &columns, &rows);
  rcHeightfield* solid = rcAllocHeightfield();
  rcCreateHeightfield(&context, *solid, columns, rows, &min.x, &max.x, cell, cell_height);
  std::vector<unsigned char> areas(mesh.triangle_count());
  rcMarkWalkableTriangles(&context, 45, &mesh.positions[0].x, vertices, indices, triangles, areas.data());
  rcRasterizeTriangles(&context, &mesh.positions[0].x, vertices, indices, areas.data(), triangles, *solid, climb);
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  rcCompactHeightfield* open = rcAllocCompactHeightfield();
  rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
  rcFreeHeightField(solid);
  rcErodeWalkableArea(&context, 4, *open);
  rcBuildDistanceField(&context, *open);
  rcBuildRegions(&context, *open, 0, 64, 400);
  rcContourSet* contours = rcAllocContourSet();
  rcBuildContours(&context, *open, 1.3F, 96, *contours);
  rcPolyMesh* polygons = rcAllocPolyMesh();
  rcBuildPolyMesh(&context, *contours, 6, *polygons);
  const double outlined = cpu_ms();
  rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, cell_height, *rcAllocPolyMeshDetail());
  std::printf("%.0f ms (%.0f without the detail mesh), %d polygons", cpu_ms() - start, outlined - start,
              polygons->npolys);
}

}  // namespace
}  // namespace underfoot

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  if (std::string_view(argv[1]) == "recast") {
    underfoot::run_recast(argv[2]);
  } else {
    underfoot::run_ours(argv[2], argc > 3 ? std::stoi(argv[3]) : 1);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf(", %ld MB\n", usage.ru_maxrss / 1024);
}
