#include "underfoot/pipeline/build.hpp"

#include <fmt/core.h>

#include "underfoot/formats/gltf.hpp"
#include "underfoot/formats/image.hpp"
#include "underfoot/formats/output.hpp"
#include "underfoot/formats/simple_materials.hpp"
#include "underfoot/island/finalize.hpp"
#include "underfoot/pipeline/voxel_files.hpp"
#include "underfoot/world/map.hpp"

namespace underfoot {
namespace {

constexpr const char* smaller_region = "build a part of it with --region";

Rect region_to_build(const World& world, const BuildSettings& settings) {
  const Rect region = settings.region.value_or(default_region(world)).clipped(world.ground.surface()->bounds());
  if (region.empty()) throw Error("region", "the region has no ground", "choose one that overlaps the ground");
  require_at_most("region", std::max(region.size().x, region.size().y), build_limit_m, "metres along a side",
                  smaller_region);
  return region;
}

/// The first level of every piece, so that a fault in the kit shows whatever the dice do.
std::vector<Model> load_pieces(const LoadedWorld& loaded, const FileReader& files, unsigned threads,
                               Progress& progress) {
  std::vector<Model> models(loaded.world.scatter.kit().size());
  progress.begin("reading models", models.size());
  parallel_for(models.size(), threads, [&](std::size_t piece) {
    models[piece] = std::move(load_levels(loaded, piece, files).front());
    progress.step();
  });
  return models;
}

std::vector<Placement> gather_placements(const Scatter& scatter, const Rect& region, unsigned threads,
                                         Progress& progress) {
  std::vector<Placement> placements;
  scatter.for_each_tile(region, threads, progress, [&](std::vector<Placement> tile) {
    return [&placements, tile = std::move(tile)] {
      placements.insert(placements.end(), tile.begin(), tile.end());
      if (static_cast<double>(placements.size()) <= build_limit_placements) return;
      throw Error("region", fmt::format("the region is past the limit of {:.0f} placements", build_limit_placements),
                  smaller_region);
    };
  });
  return placements;
}

/// What goes into `world.glb`.
class Scene {
 public:
  explicit Scene(std::vector<Model> pieces) : pieces_(std::move(pieces)) {}

  void add(Model model, const Transform& transform) {
    instances_.push_back({model.name, models_.size(), transform});
    models_.push_back(std::move(model));
  }

  /// `surface` takes the scatter's space to the world's.
  void add(const Scatter& scatter, std::span<const Placement> placements, const Transform& surface) {
    for (const Placement& placement : placements) {
      const auto [model, is_new] = model_of_.try_emplace(placement.piece, models_.size());
      if (is_new) models_.push_back(std::move(pieces_[placement.piece]));
      // Godot reads a name's last word as an order, as in "cart_wheel". The "x" keeps a piece's id from being last.
      instances_.push_back(
          {fmt::format("{}_{}x{}", scatter.kit()[placement.piece].id, placement.site.column, placement.site.row),
           model->second, surface * scatter.transform_of(placement)});
    }
  }

  void add(const PlacedVoxels& placed, BuiltVoxels built, VoxelAssets assets) {
    if (!built.shapes.parts.empty()) add({placed.name + "_LOD0", std::move(built.shapes.parts)}, placed.transform);
    if (!built.liquid.parts.empty()) add({placed.name + "_liquid", std::move(built.liquid.parts)}, placed.transform);
    std::map<int, std::size_t> models;
    for (const MeshVoxel& voxel : built.meshes) {
      const auto [model, is_new] = models.try_emplace(voxel.material, models_.size());
      if (is_new) models_.push_back(std::move(assets.meshes.at(voxel.material)));
      instances_.push_back({fmt::format("{}_mesh{}", placed.name, instances_.size()), model->second,
                            placed.transform * voxel.transform});
    }
  }

  [[nodiscard]] std::string glb() const { return write_glb(models_, instances_); }

 private:
  std::vector<Model> pieces_;
  std::map<std::uint32_t, std::size_t> model_of_;
  std::vector<Model> models_;
  std::vector<Instance> instances_;
};

/// Adds an island, in plain colours, with its pieces.
void add_island(const LoadedWorld& loaded, std::size_t index, Scene& scene, Report& report, unsigned threads,
                Progress& progress) {
  const PlacedIsland& placed = loaded.world.islands[index];
  const Island island = build_island(loaded, index, threads, progress);
  const Scatter scatter(scatter_input_on(island, placed.name, loaded.scatter_input));
  const std::vector<Placement> placements =
      gather_placements(scatter, scatter.surface().bounds().grown(1), threads, progress);
  scene.add({placed.name + "_LOD0", {{in_plain_colors(paint(island, threads, progress))}}}, placed.transform);
  scene.add(scatter, placements, placed.transform);
  report.islands.push_back({placed.name, island.mesh().triangle_count(), placements.size()});
}

void add_ground(const World& world, const Rect& region, Scene& scene) {
  const Transform corner{.origin = {region.min.x, 0, region.min.y}};
  for (Model& chunk : world.ground.draw(world.scatter.biomes(), region, region.min))
    scene.add(std::move(chunk), corner);
  const std::shared_ptr<const Material> water = liquid_material(false);
  for (Model& chunk : world.ground.draw_water(region, region.min)) {
    chunk.parts.front().material = water;
    scene.add(std::move(chunk), corner);
  }
}

}  // namespace

BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress) {
  return in_file(loaded.path, [&] {
    const World& world = loaded.world;
    const Rect region = region_to_build(world, settings);
    Scene scene(load_pieces(loaded, files, settings.threads, progress));
    // The ground's far edges belong to the world, though not to a region.
    const Rect scattered{region.min, region.max + (settings.region ? 0 : 1e-6)};
    const std::vector<Placement> placements = gather_placements(world.scatter, scattered, settings.threads, progress);

    BuiltWorld built{make_report(world.scatter, region, placements, settings.threads, progress)};
    built.inputs = loaded.inputs;
    add_ground(world, region, scene);
    scene.add(world.scatter, placements, {});
    const auto is_wanted = [&](const Transform& place) {
      return !settings.region || settings.region->contains(flatten(place.origin));
    };
    for (std::size_t index = 0; index < world.islands.size(); ++index) {
      if (is_wanted(world.islands[index].transform))
        add_island(loaded, index, scene, built.report, settings.threads, progress);
    }
    Warnings& warnings = built.report.warnings;
    for (const PlacedVoxels& placed : world.voxels) {
      if (!is_wanted(placed.transform)) continue;
      LoadedVoxels voxels = load_voxels(placed.file, "", files, settings.threads, progress);
      BuiltVoxels whole = in_file(placed.file, [&] { return build_voxels(voxels, settings.threads, progress); });
      scene.add(placed, std::move(whole), std::move(voxels.assets));
      built.inputs.merge(voxels.inputs);
      warnings.insert(warnings.end(), voxels.warnings.begin(), voxels.warnings.end());
    }
    warnings.insert(warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    if (!world.ground.is_drawn_exactly(region)) {
      warnings.push_back({"", "ground",
                          fmt::format("world.glb draws the ground from at most {} samples a side", drawn_samples_limit),
                          smaller_region});
    }
    name_file(warnings, loaded.path);

    const Grid<Color> map = draw_map(world.scatter, built.report, placements, settings.threads, progress);
    built.files = {{"world.glb"}, {"map.png"}, {"report.json", write_report(built.report)}};
    progress.begin("encoding", 2);
    parallel_for(2, settings.threads, [&](std::size_t file) {
      built.files[file].bytes = file == 0 ? scene.glb() : write_png(map);
      progress.step();
    });
    return built;
  });
}

}  // namespace underfoot
