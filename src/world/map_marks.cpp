#include "world/map_marks.hpp"

#include <algorithm>
#include <utility>

#include "geometry/plan.hpp"
#include "nav/hazards.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// How far past a map's edge its kill height holds, for those who walk off it.
constexpr double kill_rim_m = 4;
/// A player's full health in the Quake games.
constexpr double fatal_damage = 100;

/// A monster this near a teleporter is taken to wait for that.
constexpr double closet_reach_m = 1.5;

/// What the entities of that role have for the key, in lower case.
std::set<std::string> keys_of(const CompiledMap& map, PlayRole role, const std::string& key) {
  std::set<std::string> values;
  for (const CompiledEntity& compiled : map.entities) {
    if (map.role_in_play(compiled) == role) values.insert(lower_case(compiled.entity.text(key)));
  }
  values.erase("");
  return values;
}

/// A new game begins at the player's start that has no name. Those with one are for coming from another level.
int rank_as_start(const CompiledEntity& compiled, const CompiledMap& map, bool is_point) {
  const std::string name = lower_case(compiled.entity.text("targetname"));
  const PlayRole role = map.role_in_play(compiled);
  const bool is_spawn = role == PlayRole::start || compiled.role == ClassRole::start;
  if (!map.rules.start.empty()) return is_spawn && name == lower_case(map.rules.start) ? 1 : 0;
  if (role == PlayRole::start) return name.empty() ? 3 : 2;
  return is_spawn && is_point ? 1 : 0;
}

/// An exit that is a point with a name is not gone to. What fires one of those `exits` is.
bool is_goal(const CompiledEntity& compiled, PlayRole role, const std::set<std::string>& exits) {
  const Entity& entity = compiled.entity;
  if (entity.is_set("goal") || role == PlayRole::goal) return true;
  if (role == PlayRole::exit) return !compiled.brushes.empty() || entity.text("targetname").empty();
  return !compiled.brushes.empty() && exits.contains(lower_case(entity.text("target")));
}

/// With it a player goes into what kills, for the items that are there.
bool is_shield(const CompiledEntity& compiled, const CompiledMap& map) {
  return lower_case(compiled.entity.class_name()) == map.rules.conventions().shield;
}

bool has_texture(const CompiledBrush& brush, std::string_view word) {
  return brush.role == TextureRole::liquid && std::ranges::any_of(brush.sides, [&](const BrushSide& side) {
           return lower_case(side.texture).find(word) != std::string::npos;
         });
}

void add_hazards(const CompiledEntity& compiled, PlayRole role, Marks& marks) {
  const bool hurts = role == PlayRole::hurt;
  const double damage = compiled.entity.number("dmg").value_or(0);
  for (const CompiledBrush& brush : compiled.brushes) {
    if ((hurts && damage > 0 && damage < fatal_damage) || has_texture(brush, "slime")) {
      marks.hurt_boxes.push_back(bounds_of(brush.polytope.points));
    } else if ((hurts && damage >= 0) || role == PlayRole::kill || has_texture(brush, "lava")) {
      marks.kill_volumes.push_back(brush.polytope);
    }
  }
}

}  // namespace

Closets::Closets(const CompiledMap& map) {
  std::vector<Box> boxes;
  for (const CompiledEntity& compiled : map.entities) {
    if (compiled.role != ClassRole::teleporter || compiled.brushes.empty()) continue;
    teleporters_.push_back(&compiled.entity);
    boxes.push_back(compiled.bounds());
  }
  tree_ = BoxTree(boxes);
}

const Entity* Closets::teleporter_of(const Mark& monster) const {
  const std::vector<std::uint32_t> round = tree_.touching(widened(monster.box(), closet_reach_m));
  const std::vector<std::uint32_t> over = tree_.touching(monster.box());
  return round.empty() ? nullptr : teleporters_[over.empty() ? round[0] : over[0]];
}

std::set<std::string> values_of(const CompiledMap& map, std::initializer_list<const char*> keys) {
  std::set<std::string> values;
  for (const CompiledEntity& compiled : map.entities) {
    for (const char* key : keys) values.insert(lower_case(compiled.entity.text(key)));
  }
  values.erase("");
  return values;
}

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
  const PlayRole role = map.role_in_play(compiled);
  if (role == PlayRole::monster) return sized(24, seen);
  if (role == PlayRole::item) return sized(16, map.rules.has(entity, Spawnflag::item_hangs) ? hangs : falls);
  return Mark{compiled.name(), space.to_world(*origin)};
}

Marks marks_of(const CompiledMap& map) {
  const MapSpace& space = map.rules.space;
  Marks marks;
  std::optional<std::size_t> start_point;
  int start_rank = 0;
  const Closets closets(map);
  const std::set<std::string> gifts = keys_of(map, PlayRole::giver, "target");
  const std::set<std::string> exits = keys_of(map, PlayRole::exit, "targetname");
  for (const CompiledEntity& compiled : map.entities) {
    const Entity& entity = compiled.entity;
    const PlayRole role = map.role_in_play(compiled);
    const std::optional<double> kill_height =
        lower_case(entity.class_name()) == "worldspawn" ? entity.number("kill_height") : std::nullopt;
    if (kill_height) marks.kill_height_m = *kill_height / space.units_per_m;
    add_hazards(compiled, role, marks);
    const std::optional<Mark> own = mark_of(compiled, map);
    if (!own) continue;
    const Mark& mark = *own;
    if (is_goal(compiled, role, exits)) {
      marks.goals.push_back(mark);
      continue;
    }
    const bool is_wanted = (compiled.role == ClassRole::start && role != PlayRole::destination) ||
                           (role == PlayRole::item && !gifts.contains(lower_case(entity.text("targetname")))) ||
                           (role == PlayRole::monster && closets.teleporter_of(mark) == nullptr);
    const bool is_point = entity.text("reachable").empty() ? is_wanted : entity.is_set("reachable");
    if (const int rank = rank_as_start(compiled, map, is_point); rank > start_rank) {
      marks.start = mark;
      start_point = is_point ? std::optional(marks.points.size()) : std::nullopt;
      start_rank = rank;
    }
    if (is_point) marks.points.push_back(mark);
  }
  if (!map.rules.start.empty() && !marks.start)
    throw Error("start", "no start has the targetname \"" + map.rules.start + "\"", "name one that the map has");
  if (start_point) marks.points.erase(marks.points.begin() + static_cast<std::ptrdiff_t>(*start_point));
  if (std::ranges::any_of(map.entities, [&](const CompiledEntity& one) { return is_shield(one, map); })) {
    const Hazards hazards(marks.kill_volumes, -infinity);
    std::erase_if(marks.points,
                  [&](const Mark& mark) { return mark.half_size != Vec3(0) && hazards.contain(mark.at); });
  }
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
