#include "formats/json.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/formats/manifest.hpp"

namespace underfoot {
namespace {

CollisionShape read_shape(const JsonValue& value, Warnings& warnings) {
  using Kind = CollisionShape::Kind;
  JsonObject object(value);
  CollisionShape shape;
  const std::size_t word =
      object.require("shape").word("shape", {"box", "cylinder", "sphere", "hull", "convex", "convex_hull"});
  shape.kind = static_cast<Kind>(std::min(word, static_cast<std::size_t>(Kind::hull)));
  if (shape.kind == Kind::box) object.require("size").read(shape.size);
  if (shape.kind == Kind::cylinder || shape.kind == Kind::sphere) object.require("radius").read(shape.radius);
  if (shape.kind == Kind::cylinder) object.require("height").read(shape.height);
  if (shape.kind == Kind::hull) object.require("points").read(shape.points);
  object.read("at", shape.at);
  object.read("rotate_deg", shape.rotate_deg);
  object.warn_of_slips(warnings);
  return shape;
}

Level read_level(const JsonValue& value, bool is_first, Warnings& warnings) {
  Level level{.shadow = is_first};
  JsonObject object(value);
  object.read("node", level.node);
  if (const auto triangles = object.find("triangles")) level.triangles = triangles->as<std::uint64_t>();
  object.read("shadow", level.shadow);
  object.warn_of_slips(warnings);
  return level;
}

Socket read_socket(const JsonValue& value, Warnings& warnings) {
  Socket socket;
  JsonObject object(value);
  object.read("kind", socket.kind);
  object.read("at", socket.at);
  object.read("dir", socket.direction);
  object.warn_of_slips(warnings);
  return socket;
}

std::vector<JsonValue> items_of(JsonObject& object, const std::string& key) {
  const std::optional<JsonValue> list = object.find(key);
  return list ? list->items() : std::vector<JsonValue>{};
}

}  // namespace

Piece read_manifest(std::string_view text, const std::string& id, Warnings& warnings) {
  const auto document = parse_json(text);
  JsonObject object{JsonValue(*document)};
  Piece piece{.id = id};
  object.read("id", piece.id);
  if (lower_case(piece.id) != lower_case(id)) {
    throw Error("id", "\"" + piece.id + "\" is not the file's name", "write \"" + id + "\", or rename the file");
  }
  object.read("class", piece.class_name);
  object.read("family", piece.family);
  for (const JsonValue& shape : items_of(object, "collision")) piece.collision.push_back(read_shape(shape, warnings));
  // The solids give a piece its size, unless the manifest makes it larger.
  if (!piece.collision.empty()) piece.footprint_m = piece.height_m = 0;
  object.read("footprint_m", piece.footprint_m);
  object.read("height_m", piece.height_m);
  if (const auto up = object.find("up")) piece.up = static_cast<Up>(up->word("direction", {"ground", "world"}));
  object.read("sink_m", piece.sink_m);
  object.read("slope_max_deg", piece.slope_max_deg);
  object.read("tip", piece.tip);
  object.read("walk_over", piece.walk_over);
  object.read("biomes", piece.biomes);
  std::vector<Level> levels;
  for (const JsonValue& level : items_of(object, "lods")) levels.push_back(read_level(level, levels.empty(), warnings));
  if (!levels.empty()) piece.levels = std::move(levels);
  for (const JsonValue& socket : items_of(object, "sockets")) piece.sockets.push_back(read_socket(socket, warnings));
  const std::optional<JsonValue> drawn_as = object.find("drawn_as");
  piece.is_stone = drawn_as && drawn_as->is_text() && lower_case(drawn_as->as<std::string>()) == "stone";
  if (drawn_as && !piece.is_stone) warnings.push_back({"", "drawn_as", "this is not read", R"(write "stone")"});
  object.warn_of_slips(warnings);
  validate(piece);
  return piece;
}

}  // namespace underfoot
