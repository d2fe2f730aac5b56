// Navigation beside Recast's, on the maps given: `recast_nav ours|recast MAP [COPIES]`. One run measures one of the
// two, so that the peak of its memory is its own.
#include <sys/resource.h>

#include <cstdio>
#include <ctime>
#include <memory>
#include <utility>

#include "nav/path_index.hpp"
#include "pipeline/map_file.hpp"
#include "recast_mesh.hpp"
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
  prepared(in_tiles(navigation, *mesh), progress);
  const double ready = cpu_ms();
  std::printf("%.0f ms (read %.0f, build %.0f, fit %.0f, prepare paths %.0f), %zu polygons", ready - start,
              read - start, built - read, fitted - built, ready - fitted, mesh->polys.size());
}

/// With cells 4 units wide and 2 high. Reading is not timed.
void run_recast(const std::string& path) {
  Mesh mesh;
  for (const Solid& solid : read_scene(path).solids) append_shape(mesh, triangles_of(solid));
  const double start = cpu_ms();
  RecastMesh built(mesh, {4.F / 32, 2.F / 32, 28, 9, 4});
  const double outlined = cpu_ms();
  built.add_detail();
  std::printf("%.0f ms (%.0f without the detail mesh), %d polygons", cpu_ms() - start, outlined - start,
              built.polygons->npolys);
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
