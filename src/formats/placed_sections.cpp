#include "formats/placed_sections.hpp"

#include "underfoot/base/files.hpp"

#include <set>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// `taken` holds the names so far, in lower case.
PlacedFile read_placed(JsonObject& object, const std::string& place, std::set<std::string>& taken) {
  PlacedFile placed;
  object.require("file").read(placed.file);
  const std::string file_name = file_name_of(placed.file);
  placed.name = file_name.substr(0, file_name.find('.'));
  object.read("name", placed.name);
  if (!taken.insert(lower_case(placed.name)).second)
    throw Error(place + ".name", "the name \"" + placed.name + "\" is taken", "give each a name of its own");
  Vec3 degrees(0);
  object.read("at", placed.transform.origin);
  object.read("rotate_deg", degrees);
  for (int axis = 0; axis < 3; ++axis) {
    require_within(place + ".at", placed.transform.origin[axis], {-world_limit_m, world_limit_m});
    require_within(place + ".rotate_deg", degrees[axis], {-1e6, 1e6});
  }
  placed.transform.basis = rotation_deg(degrees);
  return placed;
}

}  // namespace

void read_placed_sections(JsonObject& file, WorldFile& world) {
  std::set<std::string> taken{"", "ground"};
  const auto read_list = [&](const std::string& key, std::string_view things, const auto& add) {
    const std::optional<JsonValue> list = file.find(key);
    if (!list) return;
    const std::vector<JsonValue> items = list->items();
    require_at_most(list->place(), static_cast<double>(items.size()), world_limit_islands, things);
    for (const JsonValue& item : items) {
      JsonObject object(item);
      add(read_placed(object, item.place(), taken), object);
      object.refuse_unknown_keys();
    }
  };
  read_list("islands", "islands", [&](const PlacedFile& placed, JsonObject& object) {
    object.read("moves", world.islands.emplace_back(placed).moves);
  });
  read_list("voxels", "volumes",
            [&](const PlacedFile& placed, JsonObject& /*object*/) { world.voxels.push_back(placed); });
  read_list("maps", "maps", [&](const PlacedFile& placed, JsonObject& object) {
    PlacedMap& map = world.maps.emplace_back(PlacedMap{placed.name, placed.file, placed.transform});
    object.read("rules", map.rules);
    object.read("textures", map.textures);
    const std::optional<JsonValue> units = object.find("units_per_m");
    if (units) require_within(units->place(), map.units_per_m.emplace(units->as<double>()), {1, 1000});
  });
}

}  // namespace underfoot
