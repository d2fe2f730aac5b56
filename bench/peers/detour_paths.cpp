// Paths beside Detour's: `detour_paths WORLD QUERIES CELL_M` for a world whose ground is a mesh, or `detour_paths MAP`.
#include <recastnavigation/DetourNavMeshQuery.h>

#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>

#include "detour_mesh.hpp"
#include "formats/queries_file.hpp"
#include "geometry/boundary.hpp"
#include "nav/nav_query.hpp"
#include "nav/path_index.hpp"
#include "nav/tiles_on_demand.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

constexpr int most_points = 8192;

/// `find` gives a path's length, or 0 if there is none.
template <typename Find>
std::vector<double> time_paths(const char* title, std::span<const PathQuery> queries, const Find& find) {
  std::vector<double> times;
  std::vector<double> lengths;
  for (const PathQuery& query : queries) {
    const auto start = std::chrono::steady_clock::now();
    lengths.push_back(find(query));
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  std::printf("%s: mean %.0f us, median %.0f, 99th percentile %.0f; %td not found\n", title,
              std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()), times[times.size() / 2],
              times[times.size() * 99 / 100], std::ranges::count(lengths, 0));
  return lengths;
}

dtNavMeshQuery* detour_of(const Mesh& mesh, const AgentProfile& agent, float cell_m, float cell_height_m) {
  const dtNavMesh* navmesh = detour_mesh_of(mesh, agent, cell_m, cell_height_m);
  dtNavMeshQuery* query = dtAllocNavMeshQuery();
  query->init(navmesh, 65535);
  return query;
}

double detour_length(dtNavMeshQuery& detour, const PathQuery& query) {
  static std::array<dtPolyRef, most_points> corridor;
  static std::array<glm::vec3, most_points> points;
  const dtQueryFilter filter;
  const glm::vec3 reach(2);
  const std::array<glm::vec3, 2> asked{query.from, query.to};
  std::array<glm::vec3, 2> ends = asked;
  std::array<dtPolyRef, 2> polys{};
  for (const int end : {0, 1}) detour.findNearestPoly(&asked[end].x, &reach.x, &filter, &polys[end], &ends[end].x);
  int count = 0;
  detour.findPath(polys[0], polys[1], &ends[0].x, &ends[1].x, &filter, corridor.data(), &count, most_points);
  if (count == 0 || corridor[count - 1] != polys[1]) return 0;
  detour.findStraightPath(&ends[0].x, &ends[1].x, corridor.data(), count, &points[0].x, nullptr, nullptr, &count,
                          most_points);
  double length = 0;
  for (int index = 1; index < count; ++index) length += glm::distance(points[index - 1], points[index]);
  return length;
}

void compare(const TiledNavMesh& mesh, dtNavMeshQuery* detour, std::span<const PathQuery> queries) {
  Progress progress;
  const auto start = std::chrono::steady_clock::now();
  const auto ready = std::make_shared<const TiledNavMesh>(prepared(mesh, progress));
  std::printf("prepared in %.0f ms\n",
              std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  const auto time_on = [&](const char* title, const std::shared_ptr<const TiledNavMesh>& own) {
    return time_paths(title, queries, [&](const PathQuery& query) {
      const Path path = NavQuery(own).find(query.from, query.to);
      return path.outcome == Path::Outcome::found ? path.length_m : 0;
    });
  };
  const std::vector<double> ours = time_on("Underfoot", ready);
  const std::vector<double> peers =
      time_paths("Detour", queries, [&](const PathQuery& query) { return detour_length(*detour, query); });
  const std::vector<double> searched = time_on("Underfoot, unprepared", std::make_shared<const TiledNavMesh>(mesh));
  Range apart{1, 1};
  for (std::size_t index = 0; index < ours.size(); ++index) {
    if (ours[index] > 0)
      apart = {std::min(apart.low, searched[index] / ours[index]), std::max(apart.high, searched[index] / ours[index])};
  }
  std::printf("Unprepared length over prepared: %.5f to %.5f\n", apart.low, apart.high);
  std::vector<double> ratios;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    if (ours[index] > 0 && peers[index] > 0) ratios.push_back(peers[index] / ours[index]);
  }
  std::ranges::sort(ratios);
  std::printf("Detour's length over ours: median %.3f, most %.3f\n", ratios.at(ratios.size() / 2), ratios.back());
}

void run_world(const std::string& world, const std::string& queries_file, float cell_m) {
  Progress progress;
  const LoadedLevel level = load_level(world, {}, DiskReader(), progress);
  const AgentProfile& agent = level.agents.at(0);
  compare(all_tiles(level_of(level.solids, level.bounds(), nav_tile_m), agent, 0, progress),
          detour_of(triangles_of(level.solids.ground.value().solid().value()), agent, cell_m, 0.2F),
          read_queries(DiskReader().read(queries_file).value()));
}

/// Between points drawn evenly over the polygons, of pairs that both join. Recast's cells are 4 units by 2.
void run_map(const std::string& map) {
  Progress progress;
  Warnings warnings;
  const NavScene scene = load_nav_scene(load_map(map, {}, DiskReader()), map, DiskReader(), warnings);
  const auto navigation = std::make_shared<const Navigation>(build_navigation(scene, 1, progress));
  const NavMesh mesh = fit_agent(*navigation, default_agent({}), 1, progress);
  Mesh triangles;
  for (const Solid& solid : scene.solids) append_shape(triangles, triangles_of(solid));
  dtNavMeshQuery* detour = detour_of(triangles, mesh.agent, 4.F / 32, 2.F / 32);
  std::vector<double> areas;
  for (const NavPolygon& poly : mesh.polys) areas.push_back(area_vector(poly.polygon).y);
  std::discrete_distribution<std::size_t> pick(areas.begin(), areas.end());
  std::mt19937 random(1);
  NavQuery finder(in_tiles(navigation, mesh));
  std::vector<PathQuery> queries;
  for (int tries = 0; tries < 200'000 && queries.size() < 2000; ++tries) {
    const PathQuery query{middle_of(mesh.polys[pick(random)].polygon), middle_of(mesh.polys[pick(random)].polygon)};
    if (finder.is_reachable(query.from, query.to) && detour_length(*detour, query) > 0) queries.push_back(query);
  }
  compare(in_tiles(navigation, mesh), detour, queries);
}

}  // namespace
}  // namespace underfoot

int main(int argc, char** argv) {
  if (argc == 2) underfoot::run_map(argv[1]);
  if (argc == 4) underfoot::run_world(argv[1], argv[2], std::stof(argv[3]));
  return argc == 2 || argc == 4 ? 0 : 2;
}
