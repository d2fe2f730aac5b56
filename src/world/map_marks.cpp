#include "underfoot/world/map_marks.hpp"

#include <algorithm>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

bool must_be_reached(const CompiledEntity& compiled, const std::string& class_name) {
  if (!compiled.entity.text("reachable").empty()) return compiled.entity.is_set("reachable");
  const bool is_spawn = compiled.role == ClassRole::start && class_name != "info_teleport_destination";
  return is_spawn || std::ranges::any_of(std::array{"item_", "weapon_", "ammo_", "holdable_", "key_", "monster_"},
                                         [&](const char* start) { return class_name.starts_with(start); });
}

bool is_lava(const CompiledBrush& brush) {
  return brush.role == TextureRole::liquid && std::ranges::any_of(brush.sides, [](const BrushSide& side) {
           return lower_case(side.texture).find("lava") != std::string::npos;
         });
}

}  // namespace

Marks marks_of(const CompiledMap& map) {
  const MapSpace& space = map.rules.space;
  Marks marks;
  std::optional<std::size_t> start;
  bool is_single_player = false;
  for (const CompiledEntity& compiled : map.entities) {
    const Entity& entity = compiled.entity;
    const std::string class_name = lower_case(entity.class_name());
    const std::optional<double> kill_height = class_name == "worldspawn" ? entity.number("kill_height") : std::nullopt;
    if (kill_height) marks.kill_height_m = *kill_height / space.units_per_m;
    for (const CompiledBrush& brush : compiled.brushes) {
      if (class_name == "trigger_hurt" || class_name == "trigger_void" || is_lava(brush))
        marks.kill_boxes.push_back(bounds_of(brush.polytope.points));
    }
    const std::optional<Vec3> origin = entity.vector("origin");
    if (!origin && compiled.brushes.empty()) continue;
    const Mark mark{compiled.name(), compiled.brushes.empty() ? space.to_world(*origin) : compiled.bounds().centre()};
    if (entity.is_set("goal") || class_name == "trigger_changelevel" || class_name == "info_goal") {
      marks.goals.push_back(mark);
    } else if (must_be_reached(compiled, class_name)) {
      const bool is_better = !start || (!is_single_player && class_name == "info_player_start");
      if (compiled.role == ClassRole::start && is_better) start = marks.points.size();
      is_single_player = is_single_player || class_name == "info_player_start";
      marks.points.push_back(mark);
    }
  }
  if (start) {
    marks.start = marks.points[*start];
    marks.points.erase(marks.points.begin() + static_cast<std::ptrdiff_t>(*start));
  }
  return marks;
}

}  // namespace underfoot
