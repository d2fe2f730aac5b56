#include <fmt/core.h>

#include "formats/image.hpp"
#include "formats/terrain_output.hpp"
#include "terminal.hpp"
#include "terrain/water.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "verbs.hpp"
#include "world/terrain_map.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const Ground& ground, const std::string& folder) {
  const Heightfield& field = *ground.heightfield();
  std::string text = fmt::format("{} by {} samples on {:g} by {:g} m\n", field.samples().x, field.samples().y,
                                 field.bounds().size().x, field.bounds().size().y);
  if (const auto& water = ground.water()) {
    text += fmt::format("{} lakes and {} rivers\n", water->lakes.size(), water->rivers.size());
  }
  return text + fmt::format("wrote height.exr, water.exr and map.png to {}\n", folder);
}

std::vector<OutputFile> files_of(const World& world, unsigned threads, Progress& progress) {
  const Ground& ground = world.ground;
  const Grid<float>& heights = ground.heightfield()->heights_m();
  const Grid<Color> map = draw_terrain_map(*ground.surface(), world.scatter.biomes(), threads, progress);
  std::vector<OutputFile> files{{"height.exr"}, {"water.exr"}, {"map.png"}};
  parallel_for(files.size(), threads, [&](std::size_t file) {
    if (file == 0) files[0].bytes = write_exr(heights);
    if (file == 1) {
      files[1].bytes = write_exr(ground.water() ? water_depths(*ground.heightfield(), *ground.water())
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
  write_files(options.output, files_of(loaded.world, common.threads, ProgressLine().progress()));
  std::erase_if(loaded.warnings, [](const Fault& warning) { return warning.place.starts_with("scatter"); });
  print_warnings(loaded.warnings);
  print(common.json ? write_terrain_report(ground, loaded.warnings) : summary(ground, options.output));
}

}  // namespace underfoot::cli
