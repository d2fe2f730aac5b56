#include "world/map_marks.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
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

/// What need not be gone to, because it is brought to the player.
class Deliveries {
 public:
  explicit Deliveries(const CompiledMap& map) {
    std::vector<Box> teleporters;
    for (const CompiledEntity& compiled : map.entities) {
      if (compiled.role == ClassRole::teleporter && !compiled.brushes.empty()) teleporters.push_back(compiled.bounds());
      if (map.rules.role_in_play(compiled.entity.class_name()) == PlayRole::giver)
        gifts_.insert(lower_case(compiled.entity.text("target")));
    }
    gifts_.erase("");
    teleporters_ = BoxTree(teleporters);
  }

  [[nodiscard]] bool include(const Entity& entity, PlayRole role, const Mark& mark) const {
    if (role == PlayRole::monster) return !teleporters_.touching(widened(mark.box(), closet_reach_m)).empty();
    return gifts_.contains(lower_case(entity.text("targetname")));
  }

 private:
  BoxTree teleporters_;
  std::set<std::string> gifts_;
};

/// A new game begins at the player's start that has no name. Those with one are for coming from another level.
int rank_as_start(const CompiledEntity& compiled, const std::string& class_name, bool is_point) {
  if (class_name == "info_player_start") return compiled.entity.text("targetname").empty() ? 3 : 2;
  return is_spawn(compiled, class_name) && is_point ? 1 : 0;
}

bool has_texture(const CompiledBrush& brush, std::string_view word) {
  return brush.role == TextureRole::liquid && std::ranges::any_of(brush.sides, [&](const BrushSide& side) {
           return lower_case(side.texture).find(word) != std::string::npos;
         });
}

void add_hazards(const CompiledEntity& compiled, const std::string& class_name, Marks& marks) {
  const bool hurts = class_name == "trigger_hurt";
  const double damage = compiled.entity.number("dmg").value_or(0);
  for (const CompiledBrush& brush : compiled.brushes) {
    if ((hurts && damage > 0 && damage < fatal_damage) || has_texture(brush, "slime")) {
      marks.hurt_boxes.push_back(bounds_of(brush.polytope.points));
    } else if ((hurts && damage >= 0) || class_name == "trigger_void" || has_texture(brush, "lava")) {
      marks.kill_volumes.push_back(brush.polytope);
    }
  }
}

}  // namespace

std::optional<Mark> mark_of(const CompiledEntity& compiled, const CompiledMap& map) {
  using enum Mark::Contact;
  const Entity& entity = compiled.entity;
  if (!compiled.brushes.empty())
    return Mark::round(compiled.name(), compiled.bounds(), entity.number("health").value_or(0) > 0 ? seen : hangs);
  const std::optional<Vec3> origin = entity.vector("origin");
  if (!origin) return std::nullopt;
  const MapSpace& space = map.rules.space;
  const auto sized = [&](double half_height, Mark::Contact contact) {
    return Mark{compiled.name(), space.to_world(*origin), contact, space.to_world({16, 16, half_height})};
  };
  const PlayRole role = map.rules.role_in_play(entity.class_name());
  if (role == PlayRole::monster) return sized(24, seen);
  if (role == PlayRole::item)
    return sized(16, (entity.spawnflags() & map.conventions().item_hangs) != 0 ? hangs : falls);
  return Mark{compiled.name(), space.to_world(*origin)};
}

Marks marks_of(const CompiledMap& map) {
  const MapSpace& space = map.rules.space;
  Marks marks;
  std::optional<std::size_t> start_point;
  int start_rank = 0;
  const Deliveries deliveries(map);
  for (const CompiledEntity& compiled : map.entities) {
    const Entity& entity = compiled.entity;
    const std::string class_name = lower_case(entity.class_name());
    const std::optional<double> kill_height = class_name == "worldspawn" ? entity.number("kill_height") : std::nullopt;
    if (kill_height) marks.kill_height_m = *kill_height / space.units_per_m;
    add_hazards(compiled, class_name, marks);
    const std::optional<Mark> own = mark_of(compiled, map);
    if (!own) continue;
    const Mark& mark = *own;
    const PlayRole role = map.rules.role_in_play(class_name);
    if (entity.is_set("goal") || role == PlayRole::goal) {
      marks.goals.push_back(mark);
      continue;
    }
    const bool is_wanted = is_spawn(compiled, class_name) || role == PlayRole::item || role == PlayRole::monster;
    const bool is_point = entity.text("reachable").empty() ? is_wanted && !deliveries.include(entity, role, mark)
                                                           : entity.is_set("reachable");
    if (const int rank = rank_as_start(compiled, class_name, is_point); rank > start_rank) {
      marks.start = mark;
      start_point = is_point ? std::optional(marks.points.size()) : std::nullopt;
      start_rank = rank;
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
