#include "world/map_marks.hpp"

#include <algorithm>
#include <utility>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// How far past a map's edge its kill height holds, for those who walk off it.
constexpr double kill_rim_m = 4;
/// A player's full health in the Quake games.
constexpr double fatal_damage = 100;

bool is_spawn(const CompiledEntity& compiled, const std::string& class_name) {
  return compiled.role == ClassRole::start && class_name != "info_teleport_destination";
}

bool must_be_reached(const CompiledEntity& compiled, const std::string& class_name) {
  if (!compiled.entity.text("reachable").empty()) return compiled.entity.is_set("reachable");
  return is_spawn(compiled, class_name) ||
         std::ranges::any_of(std::array{"item_", "weapon_", "ammo_", "holdable_", "key_", "monster_"},
                             [&](const char* start) { return class_name.starts_with(start); });
}

bool is_lava(const CompiledBrush& brush) {
  return brush.role == TextureRole::liquid && std::ranges::any_of(brush.sides, [](const BrushSide& side) {
           return lower_case(side.texture).find("lava") != std::string::npos;
         });
}

void add_hazards(const CompiledEntity& compiled, const std::string& class_name, Marks& marks) {
  const bool hurts = class_name == "trigger_hurt";
  const double damage = compiled.entity.number("dmg").value_or(0);
  for (const CompiledBrush& brush : compiled.brushes) {
    if (hurts && damage > 0 && damage < fatal_damage) {
      marks.hurt_boxes.push_back(bounds_of(brush.polytope.points));
    } else if ((hurts && damage >= 0) || class_name == "trigger_void" || is_lava(brush)) {
      marks.kill_volumes.push_back(brush.polytope);
    }
  }
}

}  // namespace

Marks marks_of(const CompiledMap& map) {
  const MapSpace& space = map.rules.space;
  Marks marks;
  std::optional<std::size_t> start_point;
  bool is_single_player = false;
  for (const CompiledEntity& compiled : map.entities) {
    const Entity& entity = compiled.entity;
    const std::string class_name = lower_case(entity.class_name());
    const std::optional<double> kill_height = class_name == "worldspawn" ? entity.number("kill_height") : std::nullopt;
    if (kill_height) marks.kill_height_m = *kill_height / space.units_per_m;
    add_hazards(compiled, class_name, marks);
    const std::optional<Vec3> origin = entity.vector("origin");
    if (!origin && compiled.brushes.empty()) continue;
    const Mark mark{compiled.name(), compiled.brushes.empty() ? space.to_world(*origin) : compiled.bounds().centre()};
    if (entity.is_set("goal") || class_name == "trigger_changelevel" || class_name == "info_goal") {
      marks.goals.push_back(mark);
      continue;
    }
    const bool is_point = must_be_reached(compiled, class_name);
    // An exempt spawn is no start, unless it is the player's own.
    const bool is_players = class_name == "info_player_start";
    if (is_spawn(compiled, class_name) && (is_players ? !is_single_player : is_point && !marks.start)) {
      marks.start = mark;
      start_point = is_point ? std::optional(marks.points.size()) : std::nullopt;
      is_single_player = is_players;
    }
    if (is_point) marks.points.push_back(mark);
  }
  if (start_point) marks.points.erase(marks.points.begin() + static_cast<std::ptrdiff_t>(*start_point));
  return marks;
}

Marks marks_of_part(const CompiledMap& map) {
  Marks marks = marks_of(map);
  Box under;
  for (const CompiledEntity& compiled : map.entities) under.include(compiled.bounds());
  const double top = std::exchange(marks.kill_height_m, -infinity);
  if (top == -infinity || under.is_empty()) return marks;
  under = under.grown(kill_rim_m);
  // As deep as a hull can be and still be true to a millimetre.
  under.min.y = top - 1000;
  under.max.y = top;
  marks.kill_volumes.push_back(transformed(box_polytope(under.size()), {.origin = under.centre()}));
  return marks;
}

}  // namespace underfoot
