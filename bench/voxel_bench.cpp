#include <benchmark/benchmark.h>

#include "pipeline/voxel_files.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "world/voxel_terrain.hpp"

namespace underfoot {
namespace {

/// A square in the middle of examples/terrain, with its water, trees and plants.
VoxelTerrain terrain_of(std::int64_t side) {
  static const LoadedWorld loaded = load_world(PROJECT_FOLDER "/examples/terrain/world.json", DiskReader());
  Progress progress;
  return voxelize(loaded.world, Rect::around({0, 0}, static_cast<double>(side) / 2), VoxelMaterials(), 1, progress);
}

/// Takes in turn the chunks that hold nearly all of the ground's surface in their column of 1,024 m².
template <typename Work>
void on_surface_chunks(benchmark::State& state, const Work& work) {
  const VoxelTerrain terrain = terrain_of(512);
  std::vector<ChunkView> views;
  for (const glm::ivec3& chunk : terrain.volume.chunks()) {
    const Mesh mesh = mesh_chunk(terrain.volume.view(chunk), terrain.materials).plain;
    double top_m2 = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      top_m2 += std::max(mesh.face_normal(triangle).y / 2, 0.0);
    }
    if (top_m2 >= 1000) views.push_back(terrain.volume.view(chunk));
  }
  std::size_t next = 0;
  double made = 0;
  while (state.KeepRunning()) made += static_cast<double>(work(views[next++ % views.size()], terrain.materials));
  state.counters["each"] = made / static_cast<double>(next);
}

void voxel_mesh(benchmark::State& state) {
  on_surface_chunks(state, [](const ChunkView& view, const VoxelMaterials& materials) {
    return mesh_chunk(view, materials).plain.triangle_count();
  });
}

void voxel_solids(benchmark::State& state) {
  on_surface_chunks(state, [](const ChunkView& view, const VoxelMaterials&) { return solids_of(*view.own).size(); });
}

/// The same 128 m of terrain, laid side by side.
void voxel_volume(benchmark::State& state) {
  const VoxelTerrain terrain = terrain_of(128);
  LoadedVoxels loaded{terrain.materials};
  for (int copy = 0; copy < state.range(0); ++copy) {
    for (const glm::ivec3& chunk : terrain.volume.chunks()) {
      loaded.volume.set_chunk(chunk + glm::ivec3(5 * copy, 0, 0), *terrain.volume.chunk(chunk));
    }
  }
  Progress progress;
  while (state.KeepRunning()) benchmark::DoNotOptimize(build_voxels(loaded, 1, progress));
}

BENCHMARK(voxel_mesh)->Unit(benchmark::kMicrosecond);
BENCHMARK(voxel_solids)->Unit(benchmark::kMicrosecond);
BENCHMARK(voxel_volume)->Arg(4)->Arg(40)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace underfoot
