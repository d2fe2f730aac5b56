#include <fmt/core.h>

#include "formats/image.hpp"
#include "formats/terrain_output.hpp"
#include "terminal.hpp"
#include "terrain/land.hpp"
#include "terrain/layers/water_bodies.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "verbs.hpp"
#include "world/terrain_map.hpp"

namespace underfoot::cli {
namespace {

/// All of the ground, or the part of flat ground that a build would take.
Heightfield part_of(const Heightfield& field, const World& world) {
  if (!world.ground.is_flat()) return field.whole();
  const CellBlock samples = field.samples_round(default_region(world).grown(-0.001));
  require_at_most("ground.layers", static_cast<double>(samples.count()), terrain_limit_samples,
                  "samples round the layers");
  const glm::ivec2 low(samples.first.column, samples.first.row);
  const glm::ivec2 high = low + glm::ivec2(samples.columns, samples.rows) - 1;
  return {field.read(low, high).heights_m, {field.position(low), field.position(high)}};
}

std::string summary(const Ground& ground, const Heightfield& field, const std::string& folder) {
  std::string text = fmt::format("{} by {} samples on {:g} by {:g} m\n", field.samples().x, field.samples().y,
                                 field.bounds().size().x, field.bounds().size().y);
  if (ground.water()) {
    const WaterBodies bodies = water_bodies_of(ground);
    text += fmt::format("{} lakes and {} rivers\n", bodies.lakes.size(), bodies.rivers.size());
  }
  return text + fmt::format("wrote height.exr, water.exr and map.png to {}\n", folder);
}

std::vector<OutputFile> files_of(const World& world, const Heightfield& field, unsigned threads, Progress& progress) {
  const Ground& ground = world.ground;
  const Grid<float>& heights = field.heights_m();
  const Grid<Color> map =
      draw_terrain_map(*ground.surface(), world.scatter.biomes(), field.bounds(), threads, progress);
  std::vector<OutputFile> files{{"height.exr"}, {"water.exr"}, {"map.png"}};
  parallel_for(files.size(), threads, [&](std::size_t file) {
    if (file == 0) files[0].bytes = write_exr(heights);
    if (file == 1) {
      files[1].bytes = write_exr(ground.water() ? water_depths(field, part_of(ground.water()->levels, world))
                                                : Grid<float>(heights.columns, heights.rows));
    }
    if (file == 2) files[2].bytes = write_png(map);
  });
  return files;
}

}  // namespace

void run_terrain(const TerrainOptions& options, const CommonOptions& common) {
  LoadedWorld loaded = load_world(options.world, DiskReader(), common.threads, ProgressLine().progress());
  const Ground& ground = loaded.world.ground;
  if (!ground.heightfield()) {
    throw Error(
        {options.world, "ground.kind", "this ground has no grid of heights", R"(use "generated" or "heightmap")"});
  }
  for (const std::string& input : loaded.inputs) {
    for (const char* name : {"height.exr", "water.exr", "map.png"}) {
      refuse_to_overwrite(input, path_in(options.output, name));
    }
  }
  const Heightfield field = part_of(*ground.heightfield(), loaded.world);
  write_files(options.output, files_of(loaded.world, field, common.threads, ProgressLine().progress()));
  std::erase_if(loaded.warnings, [](const Fault& warning) { return warning.place.starts_with("scatter"); });
  print_warnings(loaded.warnings);
  print(common.json ? write_terrain_report(ground, field, loaded.warnings) : summary(ground, field, options.output));
}

}  // namespace underfoot::cli
