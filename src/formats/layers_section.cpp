#include "formats/layers_section.hpp"

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

using Kind = Layer::Kind;

LayerPoint read_point(const JsonValue& value) {
  const bool is_list = !value.is_number() && !value.is_text() && !value.is_object();
  const auto numbers = is_list ? value.as<std::vector<double>>() : std::vector<double>();
  if (numbers.size() == 2) return {{numbers[0], numbers[1]}};
  if (numbers.size() == 3) return {{numbers[0], numbers[2]}, numbers[1]};
  throw Error(value.place(), "this is not a point", "write [x, z], or [x, y, z] to fix its height");
}

void read_place(JsonObject& object, Layer& layer) {
  if (const auto at = object.find("at")) layer.at = read_point(*at).at;
  object.read("yaw_deg", layer.yaw_deg);
}

void read_stamp(JsonObject& object, Layer& layer) {
  read_place(object, layer);
  object.read("file", layer.file);
  if (const auto shape = object.find("shape")) {
    if (!layer.file.empty()) throw Error(shape->place(), "a stamp has a picture or a shape", "remove one of the two");
    layer.shape = static_cast<Layer::Shape>(shape->word("shape", {"hill", "peak", "plateau", "crater"}));
  }
  if (const auto size = object.find("size_m"))
    layer.size_m = size->is_number() ? Vec2(size->as<double>()) : size->as<Vec2>();
  if (const auto height = object.find("height_m")) {
    layer.height_m = height->is_number() ? Range{0, height->as<double>()} : height->as<Range>();
  }
  const std::optional<JsonValue> mode = object.find("mode");
  const std::size_t word = !mode ? 0 : mode->word("mode", {"add", "set", "raise", "lower", "subtract"});
  layer.mode = static_cast<Layer::Mode>(word % 4);
  // A crater digs, however its depth is written.
  const bool is_crater = layer.shape == Layer::Shape::crater;
  if (is_crater ? layer.height_m.low == 0 && layer.height_m.high < 0 : word == 4)
    layer.height_m = {-layer.height_m.low, -layer.height_m.high};
}

void read_line_or_area(JsonObject& object, Layer& layer) {
  if (layer.kind == Kind::trail) {
    layer.points = {read_point(object.require("from")), read_point(object.require("to"))};
    layer.width_m = 2;
    layer.slope_max_deg = 15;
  } else {
    for (const JsonValue& point : object.require("points").items()) layer.points.push_back(read_point(point));
  }
  if (layer.kind == Kind::road || layer.kind == Kind::trail || layer.kind == Kind::river)
    object.read("width_m", layer.width_m);
  if (layer.kind == Kind::road || layer.kind == Kind::trail) object.read("slope_max_deg", layer.slope_max_deg);
  if (layer.kind == Kind::flatten) object.read("height_m", layer.level_m);
  if (layer.kind == Kind::lake) {
    layer.depth_m = 2;
    object.read("level_m", layer.level_m);
  }
  if (layer.kind == Kind::river || layer.kind == Kind::lake) object.read("depth_m", layer.depth_m);
}

}  // namespace

Layer read_layer(const JsonValue& value) {
  Layer layer;
  JsonObject object(value);
  const JsonValue kind = object.require("kind");
  const std::string given = lower_case(kind.as<std::string>());
  if (given == "hill" || given == "peak" || given == "plateau" || given == "crater")
    throw Error(kind.place(), "that is a stamp's shape", R"(write "kind": "stamp", "shape": ")" + given + '"');
  if (given == "clearing")
    throw Error(kind.place(), "a clearing is a flatten", R"(write "kind": "flatten", "clears": true)");
  layer.kind = static_cast<Kind>(
      kind.word("kind", {"stamp", "flatten", "road", "trail", "river", "lake", "hole", "sculpt", "paint"}));
  object.read("name", layer.name);
  object.read("enabled", layer.enabled);
  object.read("blend_m", layer.blend_m);
  object.read("biome", layer.biome);
  object.read("clears", layer.clears);
  if (layer.kind == Kind::stamp) {
    read_stamp(object, layer);
  } else if (layer.kind == Kind::sculpt || layer.kind == Kind::paint) {
    object.require("file").read(layer.file);
    read_place(object, layer);
    if (layer.kind == Kind::paint) object.read("only", layer.only);
  } else {
    read_line_or_area(object, layer);
  }
  object.refuse_unknown_keys();
  return layer;
}

}  // namespace underfoot
