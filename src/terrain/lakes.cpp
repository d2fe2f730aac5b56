#include "terrain/neighbours.hpp"
#include "terrain/waters.hpp"

namespace underfoot {

float Waters::rim_m(std::uint32_t cell) const {
  float rim = -std::numeric_limits<float>::infinity();
  for_each_neighbour(cell, ground_m.columns, ground_m.rows, [&](std::size_t other) {
    if (bodies[other] >= first_lake) rim = std::max(rim, levels_m.values[other]);
  });
  return rim;
}

std::vector<Lake> fill_still_water(Waters& waters, const WaterSettings& settings) {
  const std::vector<float>& ground = waters.ground_m.values;
  const std::vector<float>& filled = waters.drainage.filled_m.values;
  const auto sea_m = static_cast<float>(settings.sea_level_m.value_or(-infinity));
  waters.bodies.assign(ground.size(), Waters::dry);
  waters.levels_m = {waters.ground_m.columns, waters.ground_m.rows, std::numeric_limits<float>::quiet_NaN()};
  const double least_m2 = settings.lake_area_m2.value_or(19.5 * waters.spacing_m.x * waters.spacing_m.y);
  std::vector<Lake> lakes;
  std::vector<bool> is_seen(ground.size());
  std::vector<std::uint32_t> basin;
  for (std::uint32_t start = 0; start < ground.size(); ++start) {
    if (filled[start] < sea_m) {
      waters.bodies[start] = Waters::sea;
      waters.levels_m.values[start] = sea_m;
    }
    if (!(ground[start] < filled[start]) || filled[start] < sea_m || is_seen[start]) continue;
    // Drowned samples that touch have one level, and none is at the grid's edge.
    basin.assign(1, start);
    is_seen[start] = true;
    std::uint32_t deepest = start;
    for (std::size_t next = 0; next < basin.size(); ++next) {
      if (ground[basin[next]] < ground[deepest]) deepest = basin[next];
      for (const std::ptrdiff_t step : neighbour_steps(waters.ground_m.columns)) {
        const auto other = static_cast<std::uint32_t>(basin[next] + step);
        if (!(ground[other] < filled[other]) || is_seen[other]) continue;
        is_seen[other] = true;
        basin.push_back(other);
      }
    }
    const Vec2 place = waters.place_of(deepest);
    const Lake lake{filled[start],
                    static_cast<double>(basin.size()) * waters.spacing_m.x * waters.spacing_m.y,
                    {place.x, ground[deepest], place.y}};
    if (lake.area_m2 < least_m2 || lake.level_m - lake.deepest.y < settings.lake_depth_m) continue;
    for (const std::uint32_t cell : basin) {
      waters.bodies[cell] = static_cast<std::uint32_t>(Waters::first_lake + lakes.size());
      waters.levels_m.values[cell] = filled[start];
    }
    lakes.push_back(lake);
  }
  return lakes;
}

}  // namespace underfoot
