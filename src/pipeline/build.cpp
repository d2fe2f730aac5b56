#include "underfoot/pipeline/build.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/fingerprint.hpp"
#include "formats/gltf.hpp"
#include "formats/image.hpp"
#include "formats/output.hpp"
#include "formats/simple_materials.hpp"
#include "pipeline/drawn_parts.hpp"
#include "pipeline/reading.hpp"
#include "world/map.hpp"

namespace underfoot {
namespace {

constexpr const char* smaller_region = "choose a smaller part with --region";

Rect region_to_build(const World& world, const BuildSettings& settings) {
  const Rect region = settings.region.value_or(default_region(world)).clipped(world.ground.surface()->bounds());
  if (region.empty()) throw Error("region", "the region has no ground", "choose one that overlaps the ground");
  require_at_most("region", std::max(region.size().x, region.size().y), build_limit_m, "metres along a side",
                  smaller_region);
  return region;
}

/// The first level of every piece, so that a fault in the kit shows even if that piece is never placed.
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

void require_few(double placements) {
  if (placements <= build_limit_placements) return;
  throw Error("region", fmt::format("the region is past the limit of {:.0f} placements", build_limit_placements),
              smaller_region);
}

/// Holding too many would take most of a gigabyte, so past a few they are only counted, and then made again.
std::vector<Placement> gather_placements(const Scatter& scatter, const Rect& region, unsigned threads,
                                         Progress& progress) {
  constexpr std::size_t few = 500'000;
  std::vector<Placement> placements;
  const auto gather = [&](std::size_t most) {
    std::size_t count = 0;
    scatter.for_each_tile(region, threads, progress, [&](std::vector<Placement> tile) {
      return [&, tile = std::move(tile)] {
        require_few(static_cast<double>(count += tile.size()));
        if (count <= most) placements.insert(placements.end(), tile.begin(), tile.end());
      };
    });
    return count;
  };
  if (const std::size_t count = gather(few); count > few) {
    placements.clear();
    placements.reserve(count);
    gather(count);
  }
  return placements;
}

/// What goes into `world.glb`.
class Scene {
 public:
  explicit Scene(std::vector<Model> pieces) : pieces_(std::move(pieces)) {}

  void add(Model model, const Transform& transform, Collision collision) {
    instances_.push_back({model.name, models_.size(), transform});
    collisions_.push_back(std::move(collision));
    models_.push_back(std::move(model));
  }

  /// `surface` takes the scatter's space to the world's.
  void add(const Scatter& scatter, std::span<const Placement> placements, const Transform& surface) {
    for (const Placement& placement : placements) {
      const auto [model, is_new] = model_of_.try_emplace(placement.piece, models_.size());
      if (is_new) {
        models_.push_back(std::move(pieces_[placement.piece]));
        const std::span solids = scatter.solids_of(placement.piece);
        collisions_.push_back({{solids.begin(), solids.end()}});
      }
      instances_.push_back(
          {fmt::format("{}_{}x{}", scatter.kit()[placement.piece].id, placement.site.column, placement.site.row),
           model->second, surface * scatter.transform_of(placement)});
    }
  }

  void add(DrawnPart part, const Transform& transform) {
    for (Instance& instance : part.instances)
      instances_.push_back({std::move(instance.name), models_.size() + instance.model, transform * instance.transform});
    std::ranges::move(part.models, std::back_inserter(models_));
    std::ranges::move(part.collisions, std::back_inserter(collisions_));
  }

  [[nodiscard]] std::string glb() const { return write_glb(models_, instances_, collisions_); }

 private:
  std::vector<Model> pieces_;
  std::map<std::uint32_t, std::size_t> model_of_;
  std::vector<Model> models_;
  std::vector<Collision> collisions_;
  std::vector<Instance> instances_;
};

/// Refuses parts that `world.glb` cannot hold. Those of one source are of one size, so the first speaks for the rest
/// before they are made.
class PartSizes {
 public:
  void expect(const std::string& source) { ++uncounted_[source]; }

  void count(const std::string& source, const DrawnPart& part) {
    const double copies = std::exchange(uncounted_[source], 0);
    for (const Model& model : part.models) bytes_ += copies * glb_bytes_of(model);
    require_glb_holds(bytes_);
  }

 private:
  std::map<std::string, double> uncounted_;
  double bytes_ = 0;
};

/// Adds the islands with their pieces, the volumes and the maps whose origins are in `region`.
void add_placed(const PartDrawer& drawer, const Rect& region, Scene& scene, Report& report) {
  const World& world = drawer.loaded.world;
  PartSizes sizes;
  const auto source_of = [](const WorldPart& placed) {
    return fmt::format("{}\n{}\n{}", placed.file, placed.rules, placed.units_per_m.value_or(0));
  };
  std::vector<WorldPart> inside = world.description().parts;
  std::erase_if(inside, [&](const WorldPart& placed) { return !region.contains(flatten(placed.transform.origin)); });
  for (const WorldPart& placed : inside) sizes.expect(source_of(placed));
  for (const WorldPart& placed : inside) {
    DrawnPart part = drawer.draw(placed);
    sizes.count(source_of(placed), part);
    report.warnings.insert(report.warnings.end(), part.warnings.begin(), part.warnings.end());
    if (placed.kind != WorldPart::Kind::island) {
      scene.add(std::move(part), placed.transform);
      continue;
    }
    const Mesh& mesh = part.models.at(0).parts.at(0).mesh;
    const Scatter scatter(world.scatter_input_on(mesh, placed.name));
    const std::vector<Placement> placements =
        gather_placements(scatter, scatter.surface().bounds().grown(1), drawer.threads, drawer.progress);
    report.islands.push_back({placed.name, mesh.triangle_count(), placements.size()});
    scene.add(std::move(part), placed.transform);
    scene.add(scatter, placements, placed.transform);
  }
}

/// The ground's pieces, with their report and map.
ScatteredPart scatter_ground(const PartDrawer& drawer, const Rect& region, bool is_whole) {
  Fingerprint key;
  key.add(region.min.x, region.min.y, region.max.x, region.max.y, is_whole);
  const auto make = [&](const FileReader& /*files*/) {
    const Scatter& scatter = drawer.loaded.world.scatter;
    // The ground's far edges belong to the world, though not to a region.
    const Rect scattered{region.min, region.max + (is_whole ? 1e-6 : 0)};
    ScatteredPart part{gather_placements(scatter, scattered, drawer.threads, drawer.progress)};
    part.report = make_report(scatter, region, part.placements, drawer.threads, drawer.progress);
    part.map_png = write_png(draw_map(scatter, part.report, part.placements, drawer.threads, drawer.progress));
    return part;
  };
  return drawer.cache.get<ScatteredPart>("ground's pieces", hash(key.value(), drawer.loaded.surface_fingerprint),
                                         drawer.files, make);
}

void add_ground(const World& world, const Rect& region, Scene& scene) {
  const Transform corner{.origin = {region.min.x, 0, region.min.y}};
  for (Model& chunk : world.ground.draw(world.scatter.biomes(), region, region.min))
    scene.add(std::move(chunk), corner, {.is_as_drawn = true});
  const std::shared_ptr<const Material> water = liquid_material(false);
  for (Model& chunk : world.ground.draw_water(region, region.min)) {
    chunk.parts.front().material = water;
    scene.add(std::move(chunk), corner, {});
  }
}

}  // namespace

BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress) {
  PartCache none;
  return build_world(loaded, files, settings, progress, none);
}

BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress, PartCache& cache) {
  return in_file(loaded.path, [&] {
    const World& world = loaded.world;
    const Rect region = region_to_build(world, settings);
    Scene scene(load_pieces(loaded, files, settings.threads, progress));
    BuiltWorld built{.inputs = loaded.inputs};
    const NotingReader noting(files, built.inputs);
    const PartDrawer drawer{loaded, noting, cache, settings.threads, progress};

    ScatteredPart scattered = scatter_ground(drawer, region, !settings.region);
    built.report = std::move(scattered.report);
    add_ground(world, region, scene);
    scene.add(world.scatter, std::exchange(scattered.placements, {}), {});
    add_placed(drawer, settings.region.value_or(Rect::everywhere().grown(1)), scene, built.report);

    Warnings& warnings = built.report.warnings;
    warnings.insert(warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    if (!world.ground.is_drawn_exactly(region)) {
      warnings.push_back({"", "ground",
                          fmt::format("world.glb has the ground from at most {} samples a side", drawn_samples_limit),
                          smaller_region});
    }
    name_file(warnings, loaded.path);

    progress.begin("encoding", 1);
    built.files = {
        {"world.glb"}, {"map.png", std::move(scattered.map_png)}, {"report.json", write_report(built.report)}};
    built.files[0].bytes = scene.glb();
    progress.step();
    return built;
  });
}

}  // namespace underfoot
