#include "formats/layers_section.hpp"

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

using Kind = Layer::Kind;

LayerPoint read_point(const JsonValue& value) {
  const auto numbers = value.numbers({2, 3}, "a point", "[x, z], or [x, y, z] to fix its height");
  if (numbers.size() == 2) return {{numbers[0], numbers[1]}};
  return {{numbers[0], numbers[2]}, numbers[1]};
}

void read_place(JsonObject& object, Layer& layer) {
  if (const auto at = object.find("at", "Where it is, as [x, z]. Default: [0, 0].")) layer.at = read_point(*at).at;
  object.read("yaw_deg", layer.yaw_deg, "Its turn, counter-clockwise from above.");
}

void read_stamp(JsonObject& object, Layer& layer) {
  read_place(object, layer);
  object.read("file", layer.file, "A height picture, in place of a shape.");
  if (const auto shape = object.find("shape", "A built-in shape.")) {
    if (!layer.file.empty()) throw Error(shape->place(), "a stamp has a picture or a shape", "remove one of the two");
    layer.shape = static_cast<Layer::Shape>(shape->word("shape", {"hill", "peak", "plateau", "crater"}));
  }
  if (const auto size = object.find("size_m", "[x, z], or one number for both. Default: 32."))
    layer.size_m = size->is_number() ? Vec2(size->as<double>()) : size->as<Vec2>();
  if (const auto height = object.find(
          "height_m",
          "The height of its top, or a crater's depth. A range gives the heights of black and white. Default: 10.")) {
    layer.height_m = height->is_number() ? Range{0, height->as<double>()} : height->as<Range>();
  }
  const std::optional<JsonValue> mode =
      object.find("mode", "`raise` and `lower` keep the higher or the lower of stamp and ground. Default: add.");
  const std::size_t word = !mode ? 0 : mode->word("mode", {"add", "set", "raise", "lower", "subtract"});
  layer.mode = static_cast<Layer::Mode>(word % 4);
  // A crater digs, however its depth is written.
  const bool is_crater = layer.shape == Layer::Shape::crater;
  if (is_crater ? layer.height_m.low == 0 && layer.height_m.high < 0 : word == 4)
    layer.height_m = {-layer.height_m.low, -layer.height_m.high};
}

void read_line_or_area(JsonObject& object, Layer& layer) {
  if (layer.kind == Kind::trail) {
    layer.points = {read_point(object.require("from", "Where it begins: [x, z], or [x, y, z] to fix the height.")),
                    read_point(object.require("to", "Where it ends."))};
    layer.width_m = 2;
    layer.slope_max_deg = 15;
  } else {
    for (const JsonValue& point : object
                                      .require("points",
                                               "Its line or outline. A point is [x, z], which follows the ground, or "
                                               "[x, y, z], which fixes its height.")
                                      .items())
      layer.points.push_back(read_point(point));
  }
  if (layer.kind == Kind::road || layer.kind == Kind::trail || layer.kind == Kind::river)
    object.read("width_m", layer.width_m, "From side to side. Default: 4, or 2 for a trail.");
  if (layer.kind == Kind::road || layer.kind == Kind::trail)
    object.read("slope_max_deg", layer.slope_max_deg,
                "The steepest that it climbs. Default: 12 for a road, and 15 for a trail.");
  if (layer.kind == Kind::flatten)
    object.read("height_m", layer.level_m, "The height to level it to. Default: the mean height of its outline.");
  if (layer.kind == Kind::lake) {
    layer.depth_m = 2;
    object.read("level_m", layer.level_m, "The height of the water. Default: just under its lowest shore.");
  }
  if (layer.kind == Kind::river || layer.kind == Kind::lake)
    object.read("depth_m", layer.depth_m, "How deep the water is. Default: 1 for a river, and 2 for a lake.");
}

}  // namespace

Layer read_layer(const JsonValue& value) {
  Layer layer;
  JsonObject object(value);
  const JsonValue kind = object.require("kind", "What it does to the ground.");
  const std::string given = lower_case(kind.as<std::string>());
  if (given == "hill" || given == "peak" || given == "plateau" || given == "crater")
    throw Error(kind.place(), "that is a stamp's shape", R"(write "kind": "stamp", "shape": ")" + given + '"');
  if (given == "clearing")
    throw Error(kind.place(), "a clearing is a flatten", R"(write "kind": "flatten", "clears": true)");
  layer.kind = static_cast<Kind>(
      kind.word("kind", {"stamp", "flatten", "road", "trail", "river", "lake", "hole", "sculpt", "paint"}));
  object.read("name", layer.name, "For `remove_layer` and `get_layer_line`, which need its exact letter case.");
  object.read("enabled", layer.enabled, "False leaves it out.");
  object.read("blend_m", layer.blend_m,
              "Over this distance the ground goes back to what it was. Default: to suit the height of its bank.");
  object.read("biome", layer.biome,
              "Given to the ground that it covers: one of the world's biomes, or the name of a built-in material.");
  object.read("clears", layer.clears,
              "Keeps scattered solid pieces off it. A road or a trail keeps plants off too. Default: true for a road "
              "or a trail.");
  if (layer.kind == Kind::stamp) {
    read_stamp(object, layer);
  } else if (layer.kind == Kind::sculpt || layer.kind == Kind::paint) {
    object.require("file", "The file of strokes that the editor's brushes saved.").read(layer.file);
    read_place(object, layer);
    if (layer.kind == Kind::paint)
      object.read("only", layer.only, "Classes and spawners that grow only where they are painted.");
  } else {
    read_line_or_area(object, layer);
  }
  object.refuse_unknown_keys();
  return layer;
}

}  // namespace underfoot
