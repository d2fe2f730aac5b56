#include "pipeline/part_reader.hpp"

#include <chrono>
#include <cstring>

#include "base/fingerprint.hpp"
#include "geometry/obstacle.hpp"
#include "island/island.hpp"
#include "island/recipe.hpp"
#include "island/shape_tree.hpp"
#include "pipeline/island_file.hpp"
#include "pipeline/map_file.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/voxel_files.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/scene_solids.hpp"

namespace underfoot {
namespace {

struct MeasuredIsland {
  Whitebox whitebox;
  Box bounds;
};

MeasuredIsland measure_island(const std::string& path, const FileReader& files) {
  MeasuredIsland island{load_whitebox(path, files)};
  for (const Box& box : make_shape_tree(island.whitebox).filled) island.bounds.include(box);
  island.bounds = island.bounds.grown(make_recipe(island.whitebox).shape_reach_m);
  return island;
}

Box measure_map(const WorldPart& part, const FileReader& files) {
  const CompiledMap map = load_map(part.file, {part.rules, part.units_per_m}, files);
  // Its props' models count among its files.
  Warnings ignored;
  load_props(map, part.file, files, ignored);
  Box bounds;
  for (const CompiledEntity& entity : map.entities) {
    bounds.include(entity.bounds());
    for (const CompiledCurve& curve : entity.curves) bounds.include(bounds_of(curve.mesh));
  }
  return bounds;
}

/// Bounds that took long to measure are kept in `folder`, so that a later start need not load a part that is far away.
Box kept_bounds(const std::string& folder, std::uint64_t key, const StampingReader& files,
                const std::function<Box()>& measure) {
  constexpr std::chrono::milliseconds worth_keeping(2);
  if (folder.empty()) return measure();
  const std::string path = path_in(folder, GroundCache::name_of(key) + ".bounds");
  const std::optional<SavedPart> saved = read_part<SavedPart>(DiskReader().read(path).value_or(""));
  Box bounds;
  if (saved && saved->bytes.size() == sizeof bounds && are_current(saved->sources, files.unstamped())) {
    files.note(saved->sources);
    std::memcpy(static_cast<void*>(&bounds), saved->bytes.data(), sizeof bounds);
    return bounds;
  }
  const auto start = std::chrono::steady_clock::now();
  bounds = measure();
  if (std::chrono::steady_clock::now() - start < worth_keeping) return bounds;
  try {
    write_file(path,
               write_part(SavedPart{key, files.sources(), {reinterpret_cast<const char*>(&bounds), sizeof bounds}}));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is measured again the next time.
  }
  return bounds;
}

std::shared_ptr<const Obstacle> load_obstacle(const WorldPart& part, const FileReader& files) {
  Progress unwatched;
  if (part.whitebox) return obstacle_of(Island(*part.whitebox, 0, unwatched).mesh());
  WorldSolids solids;
  if (part.kind == WorldPart::Kind::voxels) {
    solids.volumes.push_back(
        {std::make_shared<const VoxelVolume>(load_voxels(part.file, "", files, 0, unwatched).volume)});
  } else {
    Warnings told_by_the_map;
    solids.scenes.push_back(std::make_shared<const NavScene>(
        load_nav_scene(load_map(part.file, {part.rules, part.units_per_m}, files), part.file, files, told_by_the_map)));
  }
  return obstacle_of(solids);
}

/// Where its bounds are known, it is read only when a piece comes that near. One that cannot be read is told of by
/// whatever shows it.
void add_obstacle(const WorldRequest& request, const Memo& earlier, const StampingReader& files, std::uint64_t key,
                  const std::string& place, WorldPart& part, Memo& memo) {
  const bool waits = part.whitebox || request.reads_parts;
  const auto load = [&](const FileReader& own) {
    if (!waits) return load_obstacle(part, own);
    return obstacle_made_later(part.bounds, [part, reader = request.files] {
      try {
        return load_obstacle(part, *reader);
      } catch (const Error&) {
        return obstacle_of(Mesh());
      }
    });
  };
  const auto [obstacle, fingerprint] = in_part(place, part.file, [&] {
    return memo.get<Obstacle>(hash(hash_text(key, "obstacle"), part.fingerprint), earlier, files, load);
  });
  part.obstacle = obstacle;
  if (!waits) part.fingerprint = fingerprint;
}

}  // namespace

void read_parts(const WorldRequest& request, const Memo& earlier, const StampingReader& files, Progress& progress,
                ReadWorld& read) {
  std::array<std::size_t, 3> counts{};
  for (WorldPart& part : read.description.parts) {
    const auto kind = static_cast<std::size_t>(part.kind);
    const std::string place = indexed(std::array{"islands", "voxels", "maps"}.at(kind), counts.at(kind)++) + ".file";
    for (std::string* path : {&part.file, &part.rules, &part.textures}) {
      if (path == &part.file || !path->empty()) *path = path_named(folder_of(request.path), *path, files);
    }
    Fingerprint key;
    key.add("part", static_cast<double>(kind), part.file, part.rules, part.units_per_m.value_or(0));
    progress.throw_if_cancelled();
    if (part.kind == WorldPart::Kind::island) {
      const auto load = [&](const FileReader& own) {
        return std::make_shared<MeasuredIsland>(measure_island(part.file, own));
      };
      const auto [island, fingerprint] =
          in_part(place, part.file, [&] { return read.memo.get<MeasuredIsland>(key.value(), earlier, files, load); });
      part.whitebox = {island, &island->whitebox};
      part.bounds = island->bounds;
      part.fingerprint = fingerprint;
    } else if (request.reads_parts) {
      const auto load = [&](const StampingReader& own) {
        return std::make_shared<Box>(kept_bounds(request.cache->settings().folder, key.value(), own, [&] {
          if (part.kind == WorldPart::Kind::map) return measure_map(part, own);
          return load_voxels(part.file, "", own, request.threads, progress).volume.bounds();
        }));
      };
      try {
        const auto [bounds, fingerprint] =
            in_part(place, part.file, [&] { return read.memo.get<Box>(key.value(), earlier, files, load); });
        part.bounds = *bounds;
        part.fingerprint = fingerprint;
      } catch (const Error& error) {
        read.part_faults.push_back(error.fault());
      }
    }
    if (part.bounds.is_empty()) part.bounds = {Vec3(0), Vec3(0)};
    if (read.description.rule.settings.avoid_solids && !part.moves)
      add_obstacle(request, earlier, files, key.value(), place, part, read.memo);
  }
}

}  // namespace underfoot
