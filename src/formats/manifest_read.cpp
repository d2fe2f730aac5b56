#include "formats/json.hpp"
#include "formats/manifest.hpp"
#include "formats/schemas.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

CollisionShape read_shape(const JsonValue& value, Warnings& warnings) {
  using Kind = CollisionShape::Kind;
  JsonObject object(value);
  CollisionShape shape;
  const std::size_t word =
      object.require("shape", "A cylinder gets 16 sides, within 2% of its radius. A sphere gets 62 corners, within 7%.")
          .word("shape", {"box", "cylinder", "sphere", "hull", "convex", "convex_hull"});
  shape.kind = static_cast<Kind>(std::min(word, static_cast<std::size_t>(Kind::hull)));
  if (shape.kind == Kind::box) object.require("size", "Its width, height and depth.").read(shape.size);
  if (shape.kind == Kind::cylinder || shape.kind == Kind::sphere)
    object.require("radius", "Its radius.").read(shape.radius);
  if (shape.kind == Kind::cylinder) object.require("height", "It stands upright.").read(shape.height);
  if (shape.kind == Kind::hull)
    object.require("points", "The points whose convex hull it is, relative to `at`.").read(shape.points);
  object.read("at", shape.at, "Its centre.");
  object.read("rotate_deg", shape.rotate_deg, "Its rotation, as Godot's `rotation_degrees`.");
  object.warn_of_slips(warnings);
  return shape;
}

/// A manifest may be older than the key and have it as one of its own, so a value that does not fit is only warned of.
template <typename Read>
void read_if_ours(JsonObject& object, const std::string& key, std::string_view help, Warnings& warnings,
                  const Read& read) {
  try {
    if (const auto value = object.find(key, help)) read(*value);
  } catch (const Error& error) {
    warnings.push_back(error.fault());
  }
}

Lod read_level(const JsonValue& value, bool is_first, Warnings& warnings) {
  Lod level{.shadow = is_first};
  JsonObject object(value);
  object.read("node", level.node, "The model's node, which is drawn with its children.");
  if (const auto triangles = object.find("triangles", "The most triangles that `piece check` allows it."))
    level.triangles = triangles->as<std::uint64_t>();
  object.read("shadow", level.shadow, "Whether it casts a shadow. Default: true for the first LOD only.");
  read_if_ours(object, "impostor", "It is an impostor. Only the last LOD may be.", warnings,
               [&](const JsonValue& flag) { flag.read(level.is_impostor); });
  object.warn_of_slips(warnings);
  return level;
}

Socket read_socket(const JsonValue& value, Warnings& warnings) {
  Socket socket;
  JsonObject object(value);
  object.read("kind", socket.kind, "Any name, such as `top`, for attachments to ask for.");
  object.read("at", socket.at, "Where it is on the piece.");
  object.read("dir", socket.direction, "The way that it faces.");
  object.warn_of_slips(warnings);
  return socket;
}

std::vector<JsonValue> items_of(JsonObject& object, const std::string& key, std::string_view help) {
  const std::optional<JsonValue> list = object.find(key, help);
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
  if (const auto texture = object.find("texture",
                                       "A picture that is white where the piece moves most, named from the manifest's "
                                       "folder. Default: `<id>.sway.png`.")) {
    texture->read(sway.texture);
    sway.by = Sway::By::texture;
  }
  if (const auto by = object.find("by", "What says how much each vertex moves."))
    sway.by = static_cast<Sway::By>(by->word("way to sway", ways));
  object.read("amount_m", sway.amount_m,
              "The furthest that a vertex moves, at scale 1. Default: 0.3 times the square root of `height_m`.");
  require_within(value.place() + ".amount_m", sway.amount_m, {0, 100});
  object.refuse_unknown_keys();
  return sway;
}

Piece read_piece(const JsonValue& file, const std::string& id, Warnings& warnings) {
  JsonObject object(file);
  Piece piece{.id = id};
  object.read("id", piece.id, "Its id, which must be the file's name. Default: that name.");
  if (lower_case(piece.id) != lower_case(id)) {
    throw Error("id", "\"" + piece.id + "\" is not the file's name", "write \"" + id + "\", or rename the file");
  }
  object.read("class", piece.class_name,
              "Gives its spacing, LOD distances and budget. A piece of a class that the world does not know stands "
              "only by hand or by spawners, with a warning.");
  object.read("family", piece.family, "A name that a class can give a share of its chance.");
  for (const JsonValue& shape : items_of(object, "collision", "Its solids."))
    piece.collision.push_back(read_shape(shape, warnings));
  // The solids give a piece its size, unless the manifest makes it larger.
  if (!piece.collision.empty()) piece.footprint_m = piece.height_m = 0;
  object.read("footprint_m", piece.footprint_m,
              "The radius that other pieces keep their gap from. A placement's `radius_m` is the larger of this and "
              "its solids' reach, times its scale. Default: its solids', or 0.5.");
  object.read("height_m", piece.height_m, "How tall it is. Default: its solids', or 1.");
  if (const auto up = object.find("up", "`ground` leans with the ground, and `world` stays upright. Default: ground."))
    piece.up = static_cast<Up>(up->word("direction", {"ground", "world"}));
  object.read("sink_m", piece.sink_m, "How far it is buried, at scale 1.");
  object.read("slope_max_deg", piece.slope_max_deg, "The steepest ground for it.");
  if (const auto depths = object.find("water_depth_m", "The depths of water in which it may stand. Default: [0, 0]."))
    piece.water_depth_m = depths->as<Range>();
  object.read("tip", piece.tip, "It may be rolled onto another face.");
  object.read("walk_over", piece.walk_over, "It has no solids and keeps no gap, whatever `collision` says.");
  object.read("biomes", piece.biomes,
              "Where it may stand. A name that the world lacks is no error, since kits travel between worlds. If the "
              "world lacks them all, the piece is never scattered. Default: all.");
  std::vector<Lod> levels;
  for (const JsonValue& level : items_of(object, "lods",
                                         "Its levels of detail, nearest first. The last mesh also serves any further "
                                         "distances of its class. Default: the whole model."))
    levels.push_back(read_level(level, levels.empty(), warnings));
  if (!levels.empty()) piece.levels = std::move(levels);
  for (const JsonValue& socket : items_of(object, "sockets", "Points for attachments."))
    piece.sockets.push_back(read_socket(socket, warnings));
  read_if_ours(object, "drawn_as", "`stone` draws it with the addon's stone shader.", warnings,
               [&](const JsonValue& value) { piece.is_stone = value.word("shader", {"stone"}) == 0; });
  read_if_ours(object, "opening_m",
               "The width and height of a way through it along z, which `piece check` holds clear.", warnings,
               [&](const JsonValue& value) { value.read(piece.opening_m); });
  read_if_ours(object, "barrier",
               "It is meant to keep agents out, and the audit checks that none gets onto it. Default: false.", warnings,
               [&](const JsonValue& value) { value.read(piece.barrier); });
  read_if_ours(object, "sway", "How it moves in the wind: one of these words, or an object. Default: it does not.",
               warnings, [&](const JsonValue& value) { piece.sway = read_sway(value, piece); });
  object.warn_of_slips(warnings);
  validate(piece);
  return piece;
}

}  // namespace

Piece read_manifest(std::string_view text, const std::string& id, Warnings& warnings) {
  return read_piece(JsonValue(*parse_json(text)), id, warnings);
}

std::string manifest_schema() {
  return schema_of("Piece manifest", [](const JsonValue& file) {
    Warnings warnings;
    read_piece(file, "a", warnings);
  });
}

}  // namespace underfoot
