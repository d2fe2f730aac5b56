#include "underfoot/pipeline/build.hpp"

#include <fmt/core.h>

#include "underfoot/formats/gltf.hpp"
#include "underfoot/formats/image.hpp"
#include "underfoot/formats/output.hpp"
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

std::string world_glb(const World& world, const Rect& region, std::vector<Model> pieces,
                      std::span<const Placement> placements) {
  std::vector<Model> models = world.ground.draw(world.scatter.biomes(), region, region.min);
  std::vector<Instance> instances;
  instances.reserve(models.size() + placements.size());
  for (const Model& chunk : models) {
    instances.push_back({chunk.name, instances.size(), {.origin = {region.min.x, 0, region.min.y}}});
  }
  std::map<std::uint32_t, std::size_t> model_of;
  for (const Placement& placement : placements) {
    const auto [model, is_new] = model_of.try_emplace(placement.piece, models.size());
    if (is_new) models.push_back(std::move(pieces[placement.piece]));
    // Godot reads a name's last word as an order, as in "cart_wheel". The "x" keeps a piece's id from being last.
    instances.push_back(
        {fmt::format("{}_{}x{}", world.scatter.kit()[placement.piece].id, placement.site.column, placement.site.row),
         model->second, world.scatter.transform_of(placement)});
  }
  return write_glb(models, instances);
}

}  // namespace

BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress) {
  return in_file(loaded.path, [&] {
    const World& world = loaded.world;
    const Rect region = region_to_build(world, settings);
    std::vector<Model> pieces = load_pieces(loaded, files, settings.threads, progress);
    // The ground's far edges belong to the world, though not to a region.
    const Rect scattered{region.min, region.max + (settings.region ? 0 : 1e-6)};
    const std::vector<Placement> placements = gather_placements(world.scatter, scattered, settings.threads, progress);

    BuiltWorld built{make_report(world.scatter, region, placements, settings.threads, progress)};
    Warnings& warnings = built.report.warnings;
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
      built.files[file].bytes = file == 0 ? world_glb(world, region, std::move(pieces), placements) : write_png(map);
      progress.step();
    });
    return built;
  });
}

}  // namespace underfoot
