#include "formats/scatter_section.hpp"

#include <set>

#include "formats/json_write.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

Budget read_budget(const JsonValue& value, double seen_m) {
  Budget budget{.within_m = seen_m};
  JsonObject object(value);
  object.read("count", budget.count);
  object.read("within_m", budget.within_m);
  object.read("enforce", budget.enforce);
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

void read_scale(JsonObject& object, Range& into) {
  if (const auto scale = object.find("scale")) {
    into = scale->is_number() ? Range{scale->as<double>(), scale->as<double>()} : scale->as<Range>();
  }
}

/// Returns whether it gives a spacing and does not say whose lattice it is on.
bool read_class(const JsonValue& value, PieceClass& piece_class) {
  JsonObject object(value);
  const std::optional<JsonValue> spacing = object.find("lattice_m");
  const std::optional<JsonValue> lattice = object.find("lattice");
  if (spacing) spacing->read(piece_class.lattice_m);
  if (lattice && lattice->is_number())
    throw Error(lattice->place(), "this key names a class", R"(did you mean "lattice_m"?)");
  if (lattice) lattice->read(piece_class.lattice);
  if (spacing && lattice && lower_case(piece_class.lattice) != lower_case(piece_class.name)) {
    throw Error(spacing->place(), "a class that shares a lattice has no spacing of its own",
                R"(remove it or "lattice")");
  }
  if (const auto chance = object.find("chance")) read_chance(*chance, piece_class);
  object.read("families", piece_class.families);
  read_scale(object, piece_class.scale);
  object.read("variants", piece_class.variants);
  object.read("place_m", piece_class.place_m);
  const std::optional<JsonValue> levels = object.find("levels_m");
  if (levels) levels->read(piece_class.levels_m);
  piece_class.states_levels = levels.has_value();
  object.read("collision", piece_class.collision);
  object.read("gap_m", piece_class.gap_m);
  if (const auto budget = object.find("budget")) {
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
  for (const char* key : {"source", "material", "scene"}) {
    if (const auto path = object.find(key)) keys[key] = path->as<std::string>();
  }
  if (const auto paths = object.find("materials")) keys["materials"] = paths->as<std::map<std::string, std::string>>();
  for (const char* key : {"scale", "lift_m", "scene_within_m"}) {
    const std::optional<JsonValue> number = object.find(key);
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
  object.read("weight", rule.weight);
  object.read("slope_max", rule.slope_max_deg);
  object.read("slope_max_deg", rule.slope_max_deg);
  object.read("water_depth_m", rule.water_depth_m);
  object.read("biomes", rule.biomes);
  if (const auto godot = object.find("godot")) world.godot_keys[id] = read_godot_keys(*godot);
  object.refuse_unknown_keys();
  return rule;
}

HandPlacement read_hand_placement(const JsonValue& value) {
  HandPlacement hand;
  JsonObject object(value);
  object.require("piece").read(hand.piece);
  object.read("at", hand.at);
  object.read("yaw_deg", hand.yaw_deg);
  object.read("scale", hand.scale);
  object.read("pose", hand.pose);
  object.read("surface", hand.surface);
  object.read("lift_m", hand.lift_m);
  object.read("up", hand.up);
  object.refuse_unknown_keys();
  return hand;
}

PieceRow read_row(const JsonValue& value) {
  PieceRow row;
  JsonObject object(value);
  const std::optional<JsonValue> several = object.find("pieces");
  (several ? *several : object.require("piece")).read(row.pieces);
  object.require("points").read(row.points);
  object.read("closed", row.closed);
  object.read("spacing_m", row.spacing_m);
  if (const auto offset = object.find("offset_m"))
    row.offsets_m = offset->is_number() ? std::vector{offset->as<double>()} : offset->as<std::vector<double>>();
  object.read("yaw_deg", row.yaw_deg);
  read_scale(object, row.scale);
  object.read("surface", row.surface);
  object.refuse_unknown_keys();
  return row;
}

Exclusion read_exclusion(const JsonValue& value) {
  Exclusion exclusion;
  JsonObject object(value);
  exclusion.shape = static_cast<Exclusion::Shape>(object.require("shape").word("shape", {"circle", "polygon", "path"}));
  if (exclusion.shape == Exclusion::Shape::circle) {
    exclusion.points = {object.require("at").as<Vec2>()};
    object.require("radius_m").read(exclusion.radius_m);
  } else {
    object.require("points").read(exclusion.points);
  }
  if (exclusion.shape == Exclusion::Shape::path) object.require("width_m").read(exclusion.width_m);
  object.read("classes", exclusion.classes);
  object.read("surface", exclusion.surface);
  object.refuse_unknown_keys();
  return exclusion;
}

Attachment read_attachment(const JsonValue& value) {
  Attachment attachment;
  JsonObject object(value);
  object.require("socket").read(attachment.sockets);
  object.require("pieces").read(attachment.pieces);
  object.read("chance", attachment.chance);
  read_scale(object, attachment.scale);
  object.read("slope_max", attachment.slope_max_deg);
  object.read("slope_max_deg", attachment.slope_max_deg);
  object.read("on", attachment.on);
  object.read("biomes", attachment.biomes);
  object.refuse_unknown_keys();
  return attachment;
}

}  // namespace

void read_scatter_section(const JsonValue& value, WorldFile& world) {
  ScatterSettings& settings = world.scatter;
  JsonObject object(value);
  object.read("kit", world.kit);
  object.read("gap_m", settings.gap_m);
  const bool has_spawners =
      std::ranges::any_of(world.biomes, [](const BiomeEntry& entry) { return !entry.spawners.empty(); });
  if (const auto classes = object.find("classes")) read_classes(*classes, has_spawners, settings.classes);
  if (const auto pieces = object.find("pieces")) {
    for (const auto& [id, row] : pieces->members()) settings.pieces[id] = read_piece_rule(id, row, world);
  }
  if (const auto attachments = object.find("attachments")) {
    for (const auto& [name, row] : attachments->members()) settings.attachments[name] = read_attachment(row);
  }
  if (const auto placed = object.find("placed")) {
    for (const JsonValue& item : placed->items()) settings.placed.push_back(read_hand_placement(item));
  }
  if (const auto rows = object.find("rows")) {
    for (const JsonValue& item : rows->items()) settings.rows.push_back(read_row(item));
  }
  object.read("removed", settings.removed);
  object.read("avoid_solids", settings.avoid_solids);
  if (const auto exclusions = object.find("exclusions")) {
    for (const JsonValue& item : exclusions->items()) settings.exclusions.push_back(read_exclusion(item));
  }
  object.refuse_unknown_keys();
}

}  // namespace underfoot
