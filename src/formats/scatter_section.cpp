#include "formats/scatter_section.hpp"

#include <set>

#include "formats/json_write.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

Budget read_budget(const JsonValue& value, double seen_m) {
  Budget budget{.within_m = seen_m};
  JsonObject object(value);
  object.read("count", budget.count, "How many pieces of the class may stand within `within_m` of any point.");
  object.read("within_m", budget.within_m,
              "The radius that is counted in. Default: the distance of the class's last LOD.");
  object.read("enforce", budget.enforce,
              "Thins the pieces until the budget holds. Otherwise `build` and the audit only report it.");
  object.refuse_unknown_keys();
  return budget;
}

void read_chance(const JsonValue& value, PieceClass& piece_class) {
  if (value.is_number() || value.is_text()) {
    value.read(piece_class.chance);
    return;
  }
  piece_class.chance = 0;
  value.read(piece_class.biome_chances);
}

void read_scale(JsonObject& object, Range& into, std::string_view help) {
  if (const auto scale = object.find("scale", help)) {
    into = scale->is_number() ? Range{scale->as<double>(), scale->as<double>()} : scale->as<Range>();
  }
}

/// Returns whether it gives a spacing and does not say whose lattice it is on.
bool read_class(const JsonValue& value, PieceClass& piece_class) {
  JsonObject object(value);
  const std::optional<JsonValue> spacing = object.find("lattice_m",
                                                       "The spacing of its grid. Each square holds at most one piece. "
                                                       "Default: 48 for landforms, 3 for clutter, and otherwise 6.");
  const std::optional<JsonValue> lattice = object.find(
      "lattice",
      "The class whose grid it shares. Default: trees share the rocks', unless they are given another `lattice_m`.");
  if (spacing) spacing->read(piece_class.lattice_m);
  if (lattice && lattice->is_number())
    throw Error(lattice->place(), "this key names a class", R"(did you mean "lattice_m"?)");
  if (lattice) lattice->read(piece_class.lattice);
  if (spacing && lattice && lower_case(piece_class.lattice) != lower_case(piece_class.name)) {
    throw Error(spacing->place(), "a class that shares a lattice has no spacing of its own",
                R"(remove it or "lattice")");
  }
  if (const auto chance =
          object.find("chance",
                      "The chance that a square holds a piece: a number, or numbers by biome, with 0 for those not "
                      "named. Default: 0.2 for trees, 0.08 for landforms, and otherwise 0.3."))
    read_chance(*chance, piece_class);
  object.read("families", piece_class.families,
              R"(Shares of the chance by the manifests' `family`, such as `{"clinker": 0.3}`.)");
  read_scale(object, piece_class.scale,
             "A range of sizes, or one number. Default: 0.6 to 1.3 for rocks, trees and clutter, and otherwise 1.");
  object.read("variants", piece_class.variants,
              "How many different pieces one area uses, or 0 for no limit. Default: 3 for rocks and trees, 2 for "
              "landforms, and otherwise 0.");
  object.read("place_m", piece_class.place_m,
              "The side of such an area. Default: 384 for landforms, and otherwise 192.");
  const std::optional<JsonValue> levels =
      object.find("levels_m",
                  "How far each LOD is drawn. Default: [110, 280, 1500] for landforms, [56] for clutter, [24, 72] for "
                  "plants that spawners place, [36, 100, 2000] for trees with impostors, and otherwise [56, 260].");
  if (levels) levels->read(piece_class.levels_m);
  piece_class.states_levels = levels.has_value();
  object.read("collision", piece_class.collision, "Whether its pieces are solid. Default: true, except for clutter.");
  object.read("gap_m", piece_class.gap_m, "In place of the scatter's gap. Between two classes the larger holds.");
  if (const auto budget = object.find("budget", "A limit on how many stand together. Default: none.")) {
    piece_class.budget = read_budget(*budget, piece_class.levels_m.empty() ? 1 : piece_class.levels_m.back());
  }
  object.refuse_unknown_keys();
  return spacing && !lattice;
}

void read_classes(const JsonValue& value, bool has_spawners, std::vector<PieceClass>& classes) {
  const Names built_in = names_of("class", classes, &PieceClass::name);
  std::set<std::size_t> seen;
  std::vector<std::size_t> spaced;
  for (const auto& [name, member] : value.members()) {
    const std::size_t index = built_in.find(name).value_or(classes.size());
    if (index == classes.size()) {
      const bool is_plant = has_spawners && lower_case(name) == "plant";
      classes.push_back(is_plant ? plant_class() : PieceClass{.name = name, .chance = 0.3});
    }
    if (!seen.insert(index).second) throw Error(member.place(), "the class is given twice", "keep one");
    if (read_class(member, classes[index])) spaced.push_back(index);
  }
  // Trees leave the rocks' lattice only when they ask for another spacing.
  for (const std::size_t index : spaced) {
    const std::optional<std::size_t> owner = built_in.find(classes[index].lattice);
    if (owner && classes[*owner].lattice_m != classes[index].lattice_m) classes[index].lattice.clear();
  }
}

/// How Godot draws a piece, as JSON with its keys in lower case. Only the addon uses these.
std::string read_godot_keys(const JsonValue& value) {
  JsonObject object(value);
  Json keys = Json::object();
  for (const auto& [key, help] : {KeyHelp{"source", "A scene, a model or a mesh to draw in place of the kit's model."},
                                  {"material", "A material for all its surfaces."},
                                  {"scene", "A scene whose instance stands in for it near a viewer."}}) {
    if (const auto path = object.find(key, help)) keys[key] = path->as<std::string>();
  }
  if (const auto paths = object.find("materials", "Materials, by the name of the one that each replaces."))
    keys["materials"] = paths->as<std::map<std::string, std::string>>();
  for (const auto& [key, help] : {KeyHelp{"scale", "Multiplies the size of `source`."},
                                  {"lift_m", "Raises `source`, so that its foot is at the piece's origin."},
                                  {"scene_within_m", "How near a viewer `scene` stands in."}}) {
    const std::optional<JsonValue> number = object.find(key, help);
    if (!number) continue;
    require_within(number->place(), number->as<double>(), {0, 1e6});
    keys[key] = number->as<double>();
  }
  object.refuse_unknown_keys();
  return compact_json(keys);
}

PieceRule read_piece_rule(const std::string& id, const JsonValue& value, WorldFile& world) {
  PieceRule rule;
  JsonObject object(value);
  object.read("weight", rule.weight,
              "How often it is chosen, against the rest of its class. With 0 it stands only where you place it.");
  object.read("slope_max", rule.slope_max_deg, "The steepest ground for it, in degrees.");
  object.read("slope_max_deg", rule.slope_max_deg, "Another name for `slope_max`.");
  object.read("water_depth_m", rule.water_depth_m,
              "The depths of water in which it may stand, in place of the manifest's.");
  object.read("biomes", rule.biomes, "Where it may stand. Default: all.");
  if (const auto godot = object.find("godot", "How Godot draws it. These are the settings of an `UnderfootPiece`."))
    world.godot_keys[id] = read_godot_keys(*godot);
  object.refuse_unknown_keys();
  return rule;
}

HandPlacement read_hand_placement(const JsonValue& value) {
  HandPlacement hand;
  JsonObject object(value);
  object.require("piece", "A piece's id.").read(hand.piece);
  object.read("at", hand.at, "Where it stands, as [x, z].");
  object.read("yaw_deg", hand.yaw_deg, "Its turn, counter-clockwise from above.");
  object.read("scale", hand.scale, "Multiplies its size.");
  object.read("pose", hand.pose,
              "0 is as built. 1 and 2 roll it a quarter turn each way about X, and 3 and 4 about Z.");
  object.read("surface", hand.surface, "The island or other surface that it is on. Default: the main surface.");
  object.read("lift_m", hand.lift_m, "Raises it off the ground.");
  object.read("up", hand.up, "A direction to lean along.");
  object.refuse_unknown_keys();
  return hand;
}

PieceRow read_row(const JsonValue& value) {
  PieceRow row;
  JsonObject object(value);
  const std::optional<JsonValue> several =
      object.find("pieces", "Several ids, each as likely as another, in place of `piece`.");
  (several ? *several : object.require("piece", "A piece's id. This or `pieces` is required.")).read(row.pieces);
  object.require("points", "The line, as [x, z] points.").read(row.points);
  object.read("closed", row.closed, "The line runs back to its first point.");
  object.read("spacing_m", row.spacing_m,
              "The distance between pieces, which then stand upright. Default: end to end, tilting with the slope.");
  if (const auto offset = object.find(
          "offset_m", "How far to the right of the line they stand. A list gives a row for each. Default: 0."))
    row.offsets_m = offset->is_number() ? std::vector{offset->as<double>()} : offset->as<std::vector<double>>();
  object.read("yaw_deg", row.yaw_deg, "Turns each piece from having its longer side along the line.");
  read_scale(object, row.scale, "One number or, with `spacing_m`, a range. Default: 1.");
  object.read("surface", row.surface, "The island or other surface that it is on. Default: the main surface.");
  object.refuse_unknown_keys();
  return row;
}

Exclusion read_exclusion(const JsonValue& value) {
  Exclusion exclusion;
  JsonObject object(value);
  exclusion.shape = static_cast<Exclusion::Shape>(
      object.require("shape", "Its outline, seen from above.").word("shape", {"circle", "polygon", "path"}));
  if (exclusion.shape == Exclusion::Shape::circle) {
    exclusion.points = {object.require("at", "Its centre, as [x, z].").as<Vec2>()};
    object.require("radius_m", "Its radius.").read(exclusion.radius_m);
  } else {
    object.require("points", "A polygon's three or more corners, or a path's line, as [x, z] points.")
        .read(exclusion.points);
  }
  if (exclusion.shape == Exclusion::Shape::path)
    object.require("width_m", "From side to side. Its ends are round.").read(exclusion.width_m);
  object.read("classes", exclusion.classes, "The classes that it keeps out. Default: all.");
  object.read("surface", exclusion.surface, "The island or other surface that it is on. Default: the main surface.");
  object.refuse_unknown_keys();
  return exclusion;
}

Attachment read_attachment(const JsonValue& value) {
  Attachment attachment;
  JsonObject object(value);
  object.require("socket", "The kind of socket that it takes, or a list of kinds.").read(attachment.sockets);
  object
      .require("pieces",
               "Ids of pieces with no solids, each as likely as another. Give them a weight of 0 to keep them off the "
               "ground.")
      .read(attachment.pieces);
  object.read("chance", attachment.chance, "For each socket.");
  read_scale(object, attachment.scale, "A range, or one number. It is multiplied by the host's scale. Default: 1.");
  object.read("slope_max", attachment.slope_max_deg,
              "How many degrees from straight up the socket may face, as its host stands. A tipped boulder's `top` "
              "faces sideways.");
  object.read("slope_max_deg", attachment.slope_max_deg, "Another name for `slope_max`.");
  object.read("on", attachment.on, "The hosts, by class or id. Default: all.");
  object.read("biomes", attachment.biomes, "The hosts' biomes. Default: all.");
  object.refuse_unknown_keys();
  return attachment;
}

}  // namespace

void read_scatter_section(const JsonValue& value, WorldFile& world) {
  ScatterSettings& settings = world.scatter;
  JsonObject object(value);
  object.read("kit", world.kit, "The folder of pieces. Default: `kit`.");
  object.read("gap_m", settings.gap_m, "The least distance between two solid pieces, edge to edge.");
  const bool has_spawners =
      std::ranges::any_of(world.biomes, [](const BiomeEntry& entry) { return !entry.spawners.empty(); });
  if (const auto classes = object.find(
          "classes",
          "By name: changes to the classes `rock`, `tree`, `landform`, `clutter` and `plant`, or classes of your own."))
    read_classes(*classes, has_spawners, settings.classes);
  if (const auto pieces = object.find(
          "pieces", "By id: how often and where each piece is scattered. It must meet its manifest's limits too.")) {
    for (const auto& [id, row] : pieces->members()) settings.pieces[id] = read_piece_rule(id, row, world);
  }
  if (const auto attachments = object.find(
          "attachments", "By name: small pieces that sit on the sockets of others, such as moss on rocks.")) {
    for (const auto& [name, row] : attachments->members()) settings.attachments[name] = read_attachment(row);
  }
  if (const auto placed = object.find("placed", "Pieces that you place by hand.")) {
    for (const JsonValue& item : placed->items()) settings.placed.push_back(read_hand_placement(item));
  }
  if (const auto rows = object.find("rows", "Pieces along a line, such as a fence.")) {
    for (const JsonValue& item : rows->items()) settings.rows.push_back(read_row(item));
  }
  object.read("removed", settings.removed, "The keys of scattered pieces to leave out.");
  object.read("avoid_solids", settings.avoid_solids,
              "Keeps the ground's pieces out of islands, voxel volumes, maps and, in Godot, the scene's static bodies. "
              "New worlds have it on.");
  if (const auto exclusions = object.find("exclusions", "Areas where nothing is scattered.")) {
    for (const JsonValue& item : exclusions->items()) settings.exclusions.push_back(read_exclusion(item));
  }
  object.refuse_unknown_keys();
}

}  // namespace underfoot
