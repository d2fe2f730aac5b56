#include "pipeline/level_file.hpp"

#include <algorithm>

#include "formats/audit_file.hpp"
#include "island/finalize.hpp"
#include "pipeline/island_file.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/voxel_files.hpp"
#include "underfoot/base/names.hpp"
#include "world/map_marks.hpp"
#include "world/map_play.hpp"

namespace underfoot {
namespace {

void add_island(const WorldPart& placed, unsigned threads, Progress& progress, LoadedLevel& level) {
  const Island island = build_island(placed, threads, progress);
  const Scatter scatter(level.world->world.scatter_input_on(island.mesh(), placed.name));
  NavScene scene = solids_of({scatter, {}, placed.transform}, scatter.surface().bounds().grown(1));
  FinishedIsland finished = finalize(island, threads, progress);
  for (Polytope& hull : finished.hulls) scene.solids.push_back({transformed(std::move(hull), placed.transform)});
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(scene)));
  const auto misfit = std::ranges::find(finished.warnings, "hulls", &Fault::place);
  level.islands.push_back(
      {scatter, placed.transform, misfit != finished.warnings.end() ? std::optional(*misfit) : std::nullopt});
}

void add_part(const WorldPart& placed, const FileReader& files, unsigned threads, Progress& progress,
              LoadedLevel& level) {
  if (placed.kind == WorldPart::Kind::island) {
    add_island(placed, threads, progress, level);
  } else if (placed.kind == WorldPart::Kind::voxels) {
    LoadedVoxels voxels = load_voxels(placed.file, "", files, threads, progress);
    level.solids.volumes.push_back({std::make_shared<const VoxelVolume>(std::move(voxels.volume)), placed.transform});
  } else {
    CompiledMap map = load_map(placed.file, {placed.rules, placed.units_per_m}, files);
    if (level.play) map = as_played(std::move(map));
    add_map(map, placed.file, placed.transform, files, level);
  }
}

LoadedLevel load_world_level(const std::string& path, const FileReader& files, unsigned threads, Progress& progress,
                             std::optional<Play> play) {
  const auto loaded = std::make_shared<const LoadedWorld>(load_world(path, files, threads, progress));
  const World& world = loaded->world;
  LoadedLevel level{
      .solids = {.ground = world.ground, .scatters = {{world.scatter}}, .kill_height_m = world.marks.kill_height_m},
      .marks = world.marks,
      .agents = world.description().agents,
      .warnings = loaded->warnings,
      .play = std::move(play),
      .world = loaded};
  level.solids.biomes = std::make_shared<const Biomes>(world.scatter.biomes());
  for (const WorldPart& part : world.description().parts)
    in_part(place_of(part, world) + ".file", part.file, [&] { add_part(part, files, threads, progress, level); });
  if (level.play && !level.marks.mechanisms.empty()) {
    NavScene locks{.indoors = std::vector<Vec3>()};
    add_mechanisms(level.marks, {}, *level.play, locks);
    level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(locks)));
  }
  return level;
}

LoadedLevel load(const std::string& path, const MapSettings& settings, const FileReader& files, Progress& progress,
                 const std::optional<Play>& play) {
  return in_file(path, [&] {
    if (is_world_path(path)) {
      if (!settings.rules.empty() || settings.units_per_m)
        throw Error("", "rules and units do not apply to a world", "give them in its list of maps");
      return load_world_level(path, files, settings.threads, progress, play);
    }
    CompiledMap map = load_map(path, settings, files);
    if (play) map = as_played(std::move(map));
    LoadedLevel level{
        .agents = map.rules.agents, .player = quake_player(map.rules), .space = map.rules.space, .play = play};
    add_map(map, path, {}, files, level);
    return level;
  });
}

}  // namespace

void add_map(const CompiledMap& map, const std::string& path, const Transform& transform, const FileReader& files,
             LoadedLevel& level) {
  Warnings warnings = map.warnings;
  NavScene own = load_nav_scene(map, path, files, warnings);
  if (level.play) add_play(map, transform, *level.play, own);
  NavScene scene{.indoors = std::vector<Vec3>()};
  append(scene, std::move(own), transform);
  level.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(scene)));
  append(level.marks, level.space ? marks_of(map) : marks_of_part(map), transform);
  name_file(warnings, path);
  level.warnings.insert(level.warnings.end(), warnings.begin(), warnings.end());
}

Rect LoadedLevel::bounds() const { return bounds_of(solids, world ? default_region(world->world) : Rect(), marks); }

std::vector<Acceptance> load_accepted(const std::string& path, const std::optional<MapSpace>& space,
                                      const FileReader& files) {
  if (path.empty()) return {};
  return in_file(path, [&] { return read_accepted(read_whole(path, files, "file of accepted findings"), space); });
}

bool is_world_path(const std::string& path) {
  return lower_case(path).ends_with(".json") || lower_case(path).ends_with(".jsonc");
}

LoadedLevel load_level(const std::string& path, const MapSettings& settings, const FileReader& files,
                       Progress& progress) {
  return load(path, settings, files, progress, std::nullopt);
}

LoadedLevel load_played_level(const std::string& path, const MapSettings& settings, const FileReader& files,
                              Progress& progress) {
  return load(path, settings, files, progress, Play());
}

std::vector<Finding> audit_looks(const Scatter& scatter, const std::map<std::string, PiecePaths>& paths,
                                 const Rect& region, const Transform& transform, std::optional<double> tolerance_m,
                                 KnownFits& known, const FileReader& files, Progress& progress, Warnings& warnings) {
  std::vector<std::string> unread;
  const auto shape_of_piece = [&](std::size_t index) -> std::optional<Mesh> {
    const Piece& piece = scatter.kit()[index];
    try {
      return shape_of(load_levels(piece, paths.at(piece.id), files).front());
    } catch (const Error&) {
      unread.push_back(piece.id);
      return std::nullopt;
    }
  };
  std::vector<Finding> findings = audit_pieces(scatter, region, shape_of_piece, tolerance_m, known, progress);
  for (Finding& finding : findings) {
    for (Vec3& place : finding.places) place = transform * place;
  }
  if (!unread.empty()) {
    const std::string others = unread.size() > 1 ? " and " + std::to_string(unread.size() - 1) + " more" : "";
    warnings.push_back({"", "scatter.kit",
                        "no model can be read for " + unread[0] + others + ", so collision was not held against it"});
  }
  return findings;
}

std::vector<Finding> audit_looks(const LoadedLevel& level, const Rect& region, std::optional<double> tolerance_m,
                                 const FileReader& files, Progress& progress, Warnings& warnings) {
  if (!level.world) return {};
  const LoadedWorld& loaded = *level.world;
  KnownFits known;
  std::vector<Finding> findings =
      audit_looks(loaded.world.scatter, loaded.piece_paths, region, {}, tolerance_m, known, files, progress, warnings);
  for (const auto& [scatter, transform, misfit] : level.islands) {
    if (!region.contains(flatten(transform.origin))) continue;
    Warnings repeated;
    std::ranges::move(audit_looks(scatter, loaded.piece_paths, scatter.surface().bounds().grown(1), transform,
                                  tolerance_m, known, files, progress, repeated),
                      std::back_inserter(findings));
    if (!misfit) continue;
    findings.push_back({FindingKind::collision_mismatch,
                        {transform.origin},
                        scatter.surface_id(),
                        "on the island " + scatter.surface_id() + ", " + misfit->problem,
                        misfit->remedy});
  }
  return findings;
}

}  // namespace underfoot
