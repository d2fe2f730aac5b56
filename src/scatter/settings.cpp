#include "underfoot/scatter/settings.hpp"

#include "piece/pose.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

constexpr Range share{0, 1};
constexpr Range gap_m{0, 1000};
constexpr Range scale{0.001, 100};
constexpr Range distance_m{0.1, 100'000};

void validate_levels(const std::vector<double>& levels_m, const std::string& place) {
  if (levels_m.empty()) throw Error(place, "the class has no level", "give at least one distance");
  require_at_most(place, static_cast<double>(levels_m.size()), level_limit, "levels");
  for (const double level_m : levels_m) require_within(place, level_m, distance_m);
  if (std::ranges::adjacent_find(levels_m, std::ranges::greater_equal()) != levels_m.end()) {
    throw Error(place, "the distances do not rise", "list the nearest level first");
  }
}

void validate_class(const PieceClass& piece_class) {
  const std::string place = "scatter.classes." + piece_class.name + ".";
  require_within(place + "lattice_m", piece_class.lattice_m, distance_m);
  require_within(place + "chance", piece_class.chance, share);
  for (const auto& [biome, chance] : piece_class.biome_chances)
    require_within((place + "chance.").append(biome), chance, share);
  double shared_out = 0;
  for (const auto& [family, part] : piece_class.families) {
    require_within((place + "families.").append(family), part, share);
    shared_out += part;
  }
  if (shared_out > 1 + 1e-9) throw Error(place + "families", "the shares add up to more than 1", "lower them");
  require_within(place + "scale", piece_class.scale, scale);
  require_within(place + "variants", piece_class.variants, {0, 10'000});
  require_within(place + "place_m", piece_class.place_m, distance_m);
  validate_levels(piece_class.levels_m, place + "levels_m");
  if (piece_class.gap_m) require_within(place + "gap_m", *piece_class.gap_m, gap_m);
  if (piece_class.budget) {
    require_within(place + "budget.count", piece_class.budget->count, {0, 1e8});
    require_within(place + "budget.within_m", piece_class.budget->within_m, distance_m);
  }
}

void validate_exclusion(const Exclusion& exclusion, const std::string& place) {
  const std::size_t fewest = exclusion.shape == Exclusion::Shape::polygon ? 3 : 1;
  if (exclusion.points.size() < fewest) {
    throw Error(place + ".points", "there are too few points", "give at least " + std::to_string(fewest));
  }
  for (const Vec2& point : exclusion.points) require_in_world(place, point);
  require_within(place + ".radius_m", exclusion.radius_m, {0, world_limit_m});
  require_within(place + ".width_m", exclusion.width_m, {0, world_limit_m});
}

void validate_row(const PieceRow& row, const std::string& place) {
  if (row.pieces.empty()) throw Error(place + "piece", "no piece is named", "name one");
  if (row.points.size() < 2) throw Error(place + "points", "there are too few points", "give at least 2");
  for (const Vec2& point : row.points) require_in_world(place + "points", point);
  require_within(place + "spacing_m", row.spacing_m.value_or(1), {0.05, 10'000});
  require_at_most(place + "offset_m", static_cast<double>(row.offsets_m.size()), 16, "offsets");
  for (const double offset_m : row.offsets_m) require_within(place + "offset_m", offset_m, {-1000, 1000});
  require_within(place + "yaw_deg", row.yaw_deg, {-1e6, 1e6});
  require_within(place + "scale", row.scale, scale);
}

void validate_attachment(const Attachment& attachment, const std::string& place) {
  if (attachment.sockets.empty()) throw Error(place + "socket", "no kind is named", R"(name one, such as "top")");
  if (attachment.pieces.empty()) throw Error(place + "pieces", "no piece is named", "name at least one");
  require_within(place + "chance", attachment.chance, share);
  require_within(place + "scale", attachment.scale, scale);
  require_within(place + "slope_max_deg", attachment.slope_max_deg, {0, 180});
}

}  // namespace

std::vector<PieceClass> default_classes() {
  return {
      {.name = "rock", .chance = 0.3, .scale = {0.6, 1.3}, .variants = 3},
      {.name = "tree", .lattice = "rock", .chance = 0.2, .scale = {0.6, 1.3}, .variants = 3},
      {.name = "landform",
       .lattice_m = 48,
       .chance = 0.08,
       .variants = 2,
       .place_m = 384,
       .levels_m = {110, 280, 1500}},
      {.name = "clutter", .lattice_m = 3, .chance = 0.3, .scale = {0.6, 1.3}, .levels_m = {56}, .collision = false},
  };
}

PieceClass plant_class() { return {.name = "plant", .levels_m = {24, 72}}; }

void validate(const HandPlacement& hand, const std::string& place) {
  require_in_world(place + "at", hand.at);
  require_within(place + "yaw_deg", hand.yaw_deg, {-1e9, 1e9});
  require_within(place + "scale", hand.scale, scale);
  require_within(place + "pose", hand.pose, {0, pose_count - 1});
  require_within(place + "lift_m", hand.lift_m, {-1e4, 1e4});
  if (hand.up) require_within(place + "up", glm::length(*hand.up), {0.001, 1000});
}

void validate(const ScatterSettings& settings) {
  require_within("scatter.gap_m", settings.gap_m, gap_m);
  require_at_most("scatter.classes", static_cast<double>(settings.classes.size()), 64, "classes");
  for (const PieceClass& piece_class : settings.classes) validate_class(piece_class);
  for (const auto& [id, rule] : settings.pieces) {
    require_within("scatter.pieces." + id + ".weight", rule.weight, {0, 1e9});
    require_within("scatter.pieces." + id + ".slope_max", rule.slope_max_deg, {0, 90});
    if (rule.water_depth_m) require_within("scatter.pieces." + id + ".water_depth_m", *rule.water_depth_m, {});
  }
  require_at_most("scatter.attachments", static_cast<double>(settings.attachments.size()), 256, "attachments");
  for (const auto& [name, attachment] : settings.attachments) {
    validate_attachment(attachment, "scatter.attachments." + name + ".");
  }
  for (std::size_t index = 0; index < settings.rows.size(); ++index)
    validate_row(settings.rows[index], indexed("scatter.rows", index) + ".");
  for (std::size_t index = 0; index < settings.exclusions.size(); ++index) {
    validate_exclusion(settings.exclusions[index], indexed("scatter.exclusions", index));
  }
}

}  // namespace underfoot
