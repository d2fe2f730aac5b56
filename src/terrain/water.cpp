#include "terrain/water.hpp"

#include "terrain/land.hpp"
#include "terrain/neighbours.hpp"
#include "terrain/waters.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

void validate(const Heightfield& ground, const WaterSettings& settings) {
  require_at_most("ground.water", 1.0 * ground.samples().x * ground.samples().y, terrain_limit_samples, "samples",
                  "use a smaller heightmap");
  if (settings.sea_level_m) require_within("ground.water.sea_level_m", *settings.sea_level_m, {-1e6, 1e6});
  if (settings.lake_area_m2) require_within("ground.water.lake_area_m2", *settings.lake_area_m2, {0, 1e12});
  require_within("ground.water.lake_depth_m", settings.lake_depth_m, {0, 1e6});
  if (settings.river_catchment_m2) {
    require_within("ground.water.river_catchment_m2", *settings.river_catchment_m2, {1, 1e15});
  }
  require_within("ground.water.river_width_m", settings.river_width_m, {0.1, 1000});
}

}  // namespace

Grid<float> run_ashore(const Grid<float>& levels, const Grid<float>& ground) {
  Grid<float> wider = levels;
  for (int row = 0; row < levels.rows; ++row) {
    for (int column = 0; column < levels.columns; ++column) {
      const float level = levels.at(column, row);
      if (std::isnan(level)) continue;
      for_each_neighbour(column, row, levels.columns, levels.rows, [&](std::size_t other) {
        if (!std::isnan(levels.values[other])) return;
        const float lapping = std::min(ground.values[other], level);
        if (!(wider.values[other] >= lapping)) wider.values[other] = lapping;
      });
    }
  }
  return wider;
}

WateredGround add_water(const Heightfield& ground, const WaterSettings& settings, Progress& progress) {
  validate(ground, settings);
  const Rect bounds = ground.bounds();
  progress.begin("finding water", 4);
  Waters waters{ground.read({0, 0}, ground.samples()).heights_m, bounds.min, 1.0 / ground.samples_per_m()};
  waters.drainage = drain(waters.ground_m, 0);
  progress.step();
  std::vector<Lake> lakes = fill_still_water(waters, settings);
  progress.step();
  std::vector<River> rivers = run_rivers(waters, settings);
  progress.step();
  waters.drainage = {};
  Water water{{run_ashore(waters.levels_m, waters.ground_m), bounds},
              {distances_to_water(waters.levels_m, waters.spacing_m), bounds},
              settings.sea_level_m,
              std::move(lakes),
              std::move(rivers)};
  progress.step();
  return {{std::move(waters.ground_m), bounds}, std::move(water)};
}

Grid<float> water_depths(const Heightfield& ground, const Heightfield& levels) {
  Grid<float> depths = levels.read({0, 0}, ground.samples()).heights_m;
  const Heightfield beds = ground.whole();
  for (std::size_t cell = 0; cell < depths.values.size(); ++cell) {
    const float depth = depths.values[cell] - beds.heights_m().values[cell];
    depths.values[cell] = depth > 0 ? depth : 0;
  }
  return depths;
}

}  // namespace underfoot
