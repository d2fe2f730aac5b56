#include "formats/terrain_output.hpp"

#include "formats/json_write.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "terrain/layers/water_bodies.hpp"

namespace underfoot {
namespace {

Json json_of(const River& river) {
  constexpr std::array<const char*, 5> ends{"lake", "river", "sea", "edge", "dry"};
  Json json{{"end", ends[static_cast<std::size_t>(river.end)]}};
  for (const Vec3& point : river.points) json["points"].push_back(underfoot::json_of(point));
  for (const double width_m : river.widths_m) json["widths_m"].push_back(round_to(width_m, 100));
  return json;
}

}  // namespace

std::string write_terrain_report(const Ground& ground, const Heightfield& field, const Warnings& warnings) {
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
            {"rivers", Json::array()},
            {"roads", Json::array()}};
  if (const auto& water = ground.water()) {
    if (water->sea_level_m) json["sea_level_m"] = *water->sea_level_m;
    const WaterBodies bodies = water_bodies_of(ground);
    for (const Lake& lake : bodies.lakes) {
      json["lakes"].push_back({{"level_m", lake.level_m},
                               {"area_m2", lake.area_m2},
                               {"depth_m", lake.level_m - lake.deepest.y},
                               {"deepest", json_of(lake.deepest)}});
    }
    for (const River& river : bodies.rivers) json["rivers"].push_back(json_of(river));
  }
  for (const LayerStack::Entry& entry :
       ground.layers() ? ground.layers()->entries() : std::span<const LayerStack::Entry>()) {
    if (!entry.laid || (entry.layer->kind != Layer::Kind::road && entry.layer->kind != Layer::Kind::trail)) continue;
    Json road{{"name", entry.layer->name}};
    for (const Vec3& point : entry.laid->line()) road["points"].push_back(json_of(point));
    json["roads"].push_back(std::move(road));
  }
  return compact_json(json) + "\n";
}

}  // namespace underfoot
