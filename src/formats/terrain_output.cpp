#include "formats/terrain_output.hpp"

#include "formats/json_write.hpp"
#include "terrain/water.hpp"

namespace underfoot {
namespace {

Json json_of(const River& river) {
  constexpr std::array<const char*, 4> ends{"lake", "river", "sea", "edge"};
  Json json{{"end", ends[static_cast<std::size_t>(river.end)]}};
  for (const Vec3& point : river.points) json["points"].push_back(underfoot::json_of(point));
  for (const double width_m : river.widths_m) json["widths_m"].push_back(round_to(width_m, 100));
  return json;
}

}  // namespace

std::string write_terrain_report(const Ground& ground, const Warnings& warnings) {
  const Heightfield field = ground.heightfield()->whole();
  Range heights{infinity, -infinity};
  for (const double height : field.heights_m().values) {
    heights = {std::min(heights.low, height), std::max(heights.high, height)};
  }
  Json json{{"samples", {field.samples().x, field.samples().y}},
            {"origin_m", json_of(field.bounds().min)},
            {"size_m", json_of(field.bounds().size())},
            {"height_m", {heights.low, heights.high}},
            {"sea_level_m", nullptr},
            {"warnings", json_of(warnings)},
            {"lakes", Json::array()},
            {"rivers", Json::array()}};
  if (const auto& water = ground.water()) {
    if (water->sea_level_m) json["sea_level_m"] = *water->sea_level_m;
    for (const Lake& lake : water->lakes) {
      json["lakes"].push_back({{"level_m", lake.level_m},
                               {"area_m2", lake.area_m2},
                               {"depth_m", lake.level_m - lake.deepest.y},
                               {"deepest", json_of(lake.deepest)}});
    }
    for (const River& river : water->rivers) json["rivers"].push_back(json_of(river));
  }
  return compact_json(json) + "\n";
}

}  // namespace underfoot
