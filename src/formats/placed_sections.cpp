#include "formats/placed_sections.hpp"

#include "underfoot/base/files.hpp"

#include <set>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// `taken` holds the names so far, in lower case.
WorldPart read_placed(JsonObject& object, const std::string& place, std::set<std::string>& taken) {
  WorldPart placed;
  object.require("file", "The file that describes it.").read(placed.file);
  const std::string file_name = file_name_of(placed.file);
  placed.name = file_name.substr(0, file_name.find('.'));
  object.read("name", placed.name, "For `get_part`. Default: the file's name, up to its first dot.");
  if (!taken.insert(lower_case(placed.name)).second)
    throw Error(place + ".name", "the name \"" + placed.name + "\" is taken", "give each a name of its own");
  Vec3 degrees(0);
  object.read("at", placed.transform.origin, "Where its origin is.");
  object.read("rotate_deg", degrees, "Its rotation, as Godot's `rotation_degrees`.");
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
  const auto read_list = [&](const std::string& key, std::string_view help, std::string_view things,
                             WorldPart::Kind kind, const auto& read_rest) {
    const std::optional<JsonValue> list = file.find(key, help);
    if (!list) return;
    const std::vector<JsonValue> items = list->items();
    require_at_most(list->place(), static_cast<double>(items.size()), world_limit_parts, things);
    for (const JsonValue& item : items) {
      JsonObject object(item);
      WorldPart& part = world.parts.emplace_back(read_placed(object, item.place(), taken));
      part.kind = kind;
      read_rest(part, object);
      object.refuse_unknown_keys();
    }
  };
  read_list("islands", "Islands, each from a whitebox file. Each is also a surface for scatter, under its name.",
            "islands", WorldPart::Kind::island, [&](WorldPart& island, JsonObject& object) {
              object.read("moves", island.moves, "It carries its pieces and its navmesh as your game moves it.");
            });
  read_list("voxels", "Voxel volumes, each from a voxel file. Nothing is scattered on them.", "volumes",
            WorldPart::Kind::voxels, [](WorldPart& /*volume*/, JsonObject& /*object*/) {});
  read_list("maps", "Brush maps, each from a `.map` file.", "maps", WorldPart::Kind::map,
            [&](WorldPart& map, JsonObject& object) {
              object.read("rules", map.rules, "A file of map rules.");
              object.read("textures", map.textures, "The folder of its textures.");
              const std::optional<JsonValue> units =
                  object.find("units_per_m", "The map's units in a metre. Default: the rules', or 32.");
              if (units) require_within(units->place(), map.units_per_m.emplace(units->as<double>()), {1, 1000});
            });
}

}  // namespace underfoot
