#include "formats/json.hpp"
#include "formats/manifest.hpp"
#include "underfoot/base/names.hpp"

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

/// A manifest may be older than the key and have it as one of its own, so a value that does not fit is only warned of.
template <typename Read>
void read_if_ours(JsonObject& object, const std::string& key, Warnings& warnings, const Read& read) {
  try {
    if (const auto value = object.find(key)) read(*value);
  } catch (const Error& error) {
    warnings.push_back(error.fault());
  }
}

Lod read_level(const JsonValue& value, bool is_first, Warnings& warnings) {
  Lod level{.shadow = is_first};
  JsonObject object(value);
  object.read("node", level.node);
  if (const auto triangles = object.find("triangles")) level.triangles = triangles->as<std::uint64_t>();
  object.read("shadow", level.shadow);
  read_if_ours(object, "impostor", warnings, [&](const JsonValue& flag) { flag.read(level.is_impostor); });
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

Sway read_sway(const JsonValue& value, const Piece& piece) {
  const std::vector<std::string> ways{"uv", "texture", "height", "weights"};
  Sway sway = usual_sway(piece);
  sway.texture = piece.id + ".sway.png";
  if (value.is_text()) {
    sway.by = static_cast<Sway::By>(value.word("way to sway", ways));
    return sway;
  }
  JsonObject object(value);
  if (const auto texture = object.find("texture")) {
    texture->read(sway.texture);
    sway.by = Sway::By::texture;
  }
  if (const auto by = object.find("by")) sway.by = static_cast<Sway::By>(by->word("way to sway", ways));
  object.read("amount_m", sway.amount_m);
  require_within(value.place() + ".amount_m", sway.amount_m, {0, 100});
  object.refuse_unknown_keys();
  return sway;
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
  if (const auto depths = object.find("water_depth_m")) piece.water_depth_m = depths->as<Range>();
  object.read("tip", piece.tip);
  object.read("walk_over", piece.walk_over);
  object.read("biomes", piece.biomes);
  std::vector<Lod> levels;
  for (const JsonValue& level : items_of(object, "lods")) levels.push_back(read_level(level, levels.empty(), warnings));
  if (!levels.empty()) piece.levels = std::move(levels);
  for (const JsonValue& socket : items_of(object, "sockets")) piece.sockets.push_back(read_socket(socket, warnings));
  read_if_ours(object, "drawn_as", warnings,
               [&](const JsonValue& value) { piece.is_stone = value.word("shader", {"stone"}) == 0; });
  read_if_ours(object, "opening_m", warnings, [&](const JsonValue& value) { value.read(piece.opening_m); });
  read_if_ours(object, "barrier", warnings, [&](const JsonValue& value) { value.read(piece.barrier); });
  read_if_ours(object, "sway", warnings, [&](const JsonValue& value) { piece.sway = read_sway(value, piece); });
  object.warn_of_slips(warnings);
  validate(piece);
  return piece;
}

}  // namespace underfoot
