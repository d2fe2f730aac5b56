#include "world/map_play.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "base/groups.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/names.hpp"
#include "world/map_marks.hpp"

namespace underfoot {
namespace {

constexpr std::uint64_t door_starts_open = 1;
constexpr double default_lip_units = 8;
/// A swimmer jumps out onto a bank that is no higher than its eyes.
constexpr double swim_out_units = 32;
constexpr std::size_t most_stops = 256;
constexpr std::size_t stops_ahead = 8;

std::string lowered(const Entity& entity, const std::string& key) { return lower_case(entity.text(key)); }

bool has_class(const CompiledMap& map, std::string_view name) {
  return std::ranges::any_of(map.entities,
                             [&](const CompiledEntity& one) { return lowered(one.entity, "classname") == name; });
}

bool has_exit(const CompiledMap& map) {
  return has_class(map, "trigger_changelevel") || has_class(map, "target_changelevel");
}

std::set<std::string> values_of(const CompiledMap& map, std::initializer_list<const char*> keys) {
  std::set<std::string> values;
  for (const CompiledEntity& compiled : map.entities) {
    for (const char* key : keys) values.insert(lowered(compiled.entity, key));
  }
  values.erase("");
  return values;
}

class Wiring {
 public:
  Wiring(const CompiledMap& map, NavScene& scene)
      : map_(map),
        conventions_(map.conventions()),
        scene_(scene),
        has_exit_(has_exit(map)),
        killed_(values_of(map, {"killtarget"})),
        targeted_(values_of(map, {"target", "pathtarget", "deathtarget"})),
        keys_(values_of(map, {"item"})) {
    for (const auto& [flag, key] : conventions_.door_keys) keys_.insert(key);
    std::vector<Box> boxes;
    for (const CompiledEntity& compiled : map.entities) {
      if (compiled.brushes.empty()) points_.try_emplace(lowered(compiled.entity, "targetname"), &compiled.entity);
      if (compiled.brushes.empty()) continue;
      if (compiled.role == ClassRole::door) doors_.push_back(&compiled);
      if (compiled.role != ClassRole::teleporter) continue;
      teleporters_.push_back(&compiled.entity);
      boxes.push_back(compiled.bounds());
    }
    points_.erase("");
    teleporter_tree_ = BoxTree(boxes);
  }

  Play wire() && {
    play_.goals_end_it = has_exit_;
    play_.swim_out_m = swim_out_units / map_.rules.space.units_per_m;
    for (const CompiledEntity& compiled : map_.entities) {
      for (const CompiledBrush& brush : compiled.brushes) {
        if (brush.role == TextureRole::liquid) play_.waters.push_back(bounds_of(brush.polytope.points));
      }
      if (role_of(compiled) == PlayRole::train && !compiled.brushes.empty()) add_train(compiled);
      if (compiled.role != ClassRole::door) add_switch(compiled);
    }
    for (const std::vector<const CompiledEntity*>& leaves : door_groups()) add_door(leaves);
    for (const OffMeshLink& link : scene_.links) {
      if (link.kind != LinkKind::teleporter && link.kind != LinkKind::jump_pad) continue;
      // Where a flight ends is found with the ground.
      const Mark end = link.kind == LinkKind::teleporter ? Mark{link.name, link.to}
                                                         : Mark{link.name, link.from.centre(), Mark::Contact::stood_on};
      play_.rides.push_back(
          {place(Mark::round(link.name, link.from, Mark::Contact::hangs)), place(end), std::nullopt, link});
    }
    play_.signal_count = static_cast<std::uint32_t>(signals_.size());
    return std::move(play_);
  }

 private:
  enum class Event : std::uint8_t { fired, removed, held, opened };

  [[nodiscard]] PlayRole role_of(const CompiledEntity& compiled) const {
    return map_.rules.role_in_play(compiled.entity.class_name());
  }

  std::optional<Signal> signal(Event event, const std::string& name) {
    if (name.empty()) return std::nullopt;
    return signals_.try_emplace({event, lower_case(name)}, signals_.size()).first->second;
  }

  std::uint32_t place(Mark mark) {
    play_.places.push_back(std::move(mark));
    return static_cast<std::uint32_t>(play_.places.size() - 1);
  }

  std::vector<Signal> signals_of(const Entity& entity) {
    std::vector<Signal> sent;
    for (const auto& [event, key] :
         {std::pair(Event::fired, "target"), {Event::fired, "deathtarget"}, {Event::removed, "killtarget"}}) {
      if (const std::optional<Signal> one = signal(event, entity.text(key))) sent.push_back(*one);
    }
    return sent;
  }

  void add_switch(const CompiledEntity& compiled) {
    using enum PlayRole;
    const Entity& entity = compiled.entity;
    const PlayRole role = role_of(compiled);
    const std::optional<Mark> mark = mark_of(compiled, map_);
    const std::optional<Signal> own = signal(Event::fired, entity.text("targetname"));
    const bool is_once = entity.number("wait").value_or(0) < 0 || lowered(entity, "classname") == "trigger_once";
    Switch made{.hears = own, .sends = signals_of(entity), .repeats = (role == trigger || role == button) && !is_once};
    if (role == item && keys_.contains(lowered(entity, "classname")))
      made.sends.push_back(signal(Event::held, entity.class_name()).value());
    if (made.sends.empty() || role == train || role == none) return;
    const std::uint64_t flags = role == trigger ? entity.spawnflags() : 0;
    const bool has_place = role == item || role == monster || role == button || role == goal || role == trigger;
    if (mark && has_place &&
        ((flags & conventions_.trigger_ignores_player) == 0 || mark->contact == Mark::Contact::seen))
      made.place = place(*mark);
    made.can_be_missed = role == item || role == button;
    if ((flags & conventions_.trigger_waits) != 0) made.needs = own;
    if (role == item || (flags & conventions_.trigger_waits) != 0) made.hears.reset();
    if (role == key_relay) made.needs = signal(Event::held, entity.text("item"));
    if (role == counter)
      made.count = static_cast<std::uint32_t>(std::clamp(entity.number("count").value_or(2), 1.0, 1e6));
    if (role == opener) made.count = 0;
    if (role == monster && mark) {
      // One in a closet is met once its teleporter is fired.
      const std::vector<std::uint32_t> round = teleporter_tree_.touching(widened(mark->box(), closet_reach_m));
      if (!round.empty()) made.hears = signal(Event::fired, teleporters_[round[0]]->text("targetname"));
    }
    play_.switches.push_back(std::move(made));
  }

  [[nodiscard]] std::vector<std::vector<const CompiledEntity*>> door_groups() const {
    std::vector<Box> boxes;
    boxes.reserve(doors_.size());
    for (const CompiledEntity* door : doors_) boxes.push_back(door->bounds().grown(1e-6));
    const BoxTree tree(boxes);
    const auto joins_by_touch = [&](const CompiledEntity& door) {
      return conventions_.door_stands_alone != 0 && (door.entity.spawnflags() & conventions_.door_stands_alone) == 0 &&
             slides(door);
    };
    Groups groups(doors_.size());
    std::map<std::string, std::uint32_t> teams;
    for (std::uint32_t door = 0; door < doors_.size(); ++door) {
      if (const std::string team = lowered(doors_[door]->entity, "team"); !team.empty())
        groups.join(door, teams.try_emplace(team, door).first->second);
      tree.for_each_touching(boxes[door], [&](std::uint32_t other) {
        if (joins_by_touch(*doors_[door]) && joins_by_touch(*doors_[other])) groups.join(door, other);
      });
    }
    std::vector<std::vector<const CompiledEntity*>> lists(doors_.size());
    for (std::uint32_t door = 0; door < doors_.size(); ++door) lists[groups.of(door)].push_back(doors_[door]);
    std::erase_if(lists, [](const auto& list) { return list.empty(); });
    return lists;
  }

  [[nodiscard]] static bool slides(const CompiledEntity& door) {
    return lowered(door.entity, "classname") == "func_door";
  }

  /// Adds each way to open the leaf. False if it opens for whoever comes near.
  bool add_openers(const CompiledEntity& leaf, Signal opened) {
    const Entity& entity = leaf.entity;
    const std::string name = lowered(entity, "targetname");
    const PlayRole role = role_of(leaf);
    const auto open_by = [&](Switch one) {
      one.sends = {opened};
      play_.switches.push_back(std::move(one));
    };
    // In a map with no exit, a name that nothing targets is for the game's own code.
    bool is_locked = !name.empty() && (has_exit_ || targeted_.contains(name) || killed_.contains(name));
    if (!name.empty()) open_by({.hears = signal(Event::fired, name)});
    if (killed_.contains(name)) open_by({.hears = signal(Event::removed, name)});
    const bool is_secret = role == PlayRole::secret_door || role == PlayRole::breakable;
    constexpr std::uint64_t secret_is_always_shot = 16;
    if (entity.number("health").value_or(0) > 0 ||
        (is_secret && (name.empty() || (entity.spawnflags() & secret_is_always_shot) != 0))) {
      open_by({place(Mark::round(leaf.name(), leaf.bounds(), Mark::Contact::seen))});
      is_locked = true;
    }
    for (const auto& [flag, key] : conventions_.door_keys) {
      if (!slides(leaf) || (entity.spawnflags() & flag) == 0) continue;
      open_by({.place = place(Mark::round(leaf.name(), leaf.bounds(), Mark::Contact::hangs)),
               .needs = signal(Event::held, key)});
      is_locked = true;
    }
    return is_locked;
  }

  void add_door(std::span<const CompiledEntity* const> leaves) {
    const Signal opened = signal(Event::opened, std::to_string(leaves[0]->entity.line)).value();
    bool is_locked = false;
    for (const CompiledEntity* leaf : leaves) is_locked = add_openers(*leaf, opened) || is_locked;
    for (const CompiledEntity* leaf : leaves) {
      const Mark door = Mark::round(leaf->name(), leaf->bounds(), Mark::Contact::hangs);
      if (!is_locked) play_.switches.push_back({.place = place(door), .sends = {opened}});
      play_.switches.push_back({.hears = opened, .sends = signals_of(leaf->entity)});
      if (is_locked && !(slides(*leaf) && (leaf->entity.spawnflags() & door_starts_open) != 0))
        add_lock(*leaf, opened, door);
      add_door_decks(*leaf, is_locked ? std::optional(opened) : std::nullopt);
    }
  }

  void add_lock(const CompiledEntity& leaf, Signal opened, const Mark& door) {
    // One that is sunk in the floor but for a step is no bar.
    const Box bounds = leaf.bounds();
    const bool rises = slides(leaf) && std::abs(transform_of(leaf.entity, map_.rules.space).basis[2].y) > 0.5;
    const double share = rises ? 1 - default_agent(map_.rules.space).step_m / bounds.size().y : 1;
    if (share < 0.01) return;
    const Transform lowering = Transform{.origin = upward * (bounds.min.y * (1 - share))} * scaling({1, share, 1});
    Gate& gate = scene_.gates.emplace_back(Gate{"the lock on line " + std::to_string(leaf.entity.line)});
    for (const Solid& solid : leaf.solids()) {
      if (const auto* part = std::get_if<Polytope>(&solid.shape)) gate.leaves.push_back(transformed(*part, lowering));
    }
    play_.locks.push_back({gate.name, opened, door});
  }

  /// Makes its top ground, where it is once it has moved by `offset`, and gives the place on that.
  std::uint32_t add_deck(const CompiledEntity& compiled, const Vec3& offset) {
    Mesh deck;
    for (const Solid& solid : compiled.solids()) append_shape(deck, triangles_of(solid));
    // A slanting hatch would stand in the way of its own opening.
    for (const std::vector<std::uint32_t> all = std::exchange(deck.indices, {});
         const std::size_t triangle : std::views::iota(std::size_t{0}, all.size() / 3)) {
      const auto corner = [&](std::size_t index) { return Vec3(deck.positions[all[3 * triangle + index]]); };
      const Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      if (area.y > 0.85 * glm::length(area))
        deck.indices.insert(deck.indices.end(), &all[3 * triangle], &all[3 * triangle] + 3);
    }
    scene_.props.push_back({transformed(std::move(deck), {.origin = offset}), NavRole::walkable_top});
    // The widest top, which may be under a rail.
    Box top = compiled.bounds();
    double widest = 0;
    for (const CompiledBrush& brush : compiled.brushes) {
      const Box own = bounds_of(brush.polytope.points);
      const double area = own.size().x * own.size().z * (1 + 1e-3 * (own.max.y - top.min.y));
      if (area > widest) top = own;
      widest = std::max(widest, area);
    }
    top.min.y = top.max.y;
    return place(Mark::round(compiled.name(), stretched({top.min + offset, top.max + offset}, 0.05, 0.3),
                             Mark::Contact::stood_on));
  }

  void add_door_decks(const CompiledEntity& leaf, std::optional<Signal> needs) {
    const Box bounds = leaf.bounds();
    const MapSpace& space = map_.rules.space;
    const Vec3 direction = slides(leaf) ? glm::normalize(transform_of(leaf.entity, space).basis[2]) : Vec3(0);
    const double lip =
        std::clamp(leaf.entity.number("lip").value_or(default_lip_units), -map_limit_units, map_limit_units);
    const double travel_m =
        glm::dot(glm::abs(direction), bounds.size()) - (lip != 0 ? lip : default_lip_units) / space.units_per_m;
    const std::uint32_t drawn = add_deck(leaf, Vec3(0));
    if (slides(leaf)) {
      const std::uint32_t moved = add_deck(leaf, direction * travel_m);
      play_.rides.push_back({drawn, moved, needs});
      play_.rides.push_back({moved, drawn, needs});
    }
    if (std::abs(direction.y) > 0.5 || bounds.size().y > std::min(bounds.size().x, bounds.size().z)) return;
    // A hatch is fallen through, and swum up through.
    const Vec3 under(bounds.centre().x, bounds.min.y - 0.05, bounds.centre().z);
    const std::uint32_t below = place({leaf.name(), under});
    play_.rides.push_back({drawn, below, needs});
    if (std::ranges::any_of(play_.waters, [&](const Box& water) {
          return stretched(water, 0, play_.swim_out_m).touches({under, under});
        }))
      play_.rides.push_back({below, drawn, needs});
  }

  void add_train(const CompiledEntity& train) {
    const std::string name = lowered(train.entity, "targetname");
    const std::optional<Signal> needs =
        has_exit_ || targeted_.contains(name) ? signal(Event::fired, name) : std::nullopt;
    const Vec3 anchor =
        conventions_.trains_go_by_corner ? train.bounds().min : spawn_transform_of(train, map_.rules.space).origin;
    std::map<const Entity*, std::uint32_t> stops;
    std::vector<std::uint32_t> order;
    for (auto corner = points_.find(lowered(train.entity, "target"));
         corner != points_.end() && stops.size() < most_stops;
         corner = points_.find(lowered(*corner->second, "target"))) {
      if (stops.contains(corner->second)) {
        const std::vector<std::uint32_t> loop(std::ranges::find(order, stops[corner->second]), order.end());
        order.insert(order.end(), loop.begin(), loop.end());
        break;
      }
      stops[corner->second] = add_deck(train, transform_of(*corner->second, map_.rules.space).origin - anchor);
      order.push_back(stops[corner->second]);
      if (const std::optional<Signal> passed = signal(Event::fired, corner->second->text("pathtarget")))
        play_.switches.push_back({.hears = needs, .count = needs ? 1U : 0U, .sends = {*passed}});
    }
    // There may be no room to stand at some stops.
    for (std::size_t from = 0; from < stops.size(); ++from) {
      for (std::size_t to = from + 1; to < std::min(order.size(), from + stops_ahead); ++to)
        play_.rides.push_back({order[from], order[to], needs});
    }
  }

  const CompiledMap& map_;
  const Conventions& conventions_;
  NavScene& scene_;
  bool has_exit_;
  std::set<std::string> killed_;
  std::set<std::string> targeted_;
  /// The classes of the items that something needs.
  std::set<std::string> keys_;
  std::map<std::string, const Entity*> points_;
  std::vector<const CompiledEntity*> doors_;
  std::vector<const Entity*> teleporters_;
  BoxTree teleporter_tree_;
  std::map<std::pair<Event, std::string>, Signal> signals_;
  Play play_;
};

}  // namespace

CompiledMap as_played(CompiledMap map) {
  const Conventions& conventions = map.conventions();
  const bool has_levels = has_exit(map);
  const bool is_alone =
      has_class(map, "info_player_start") && (has_levels || !has_class(map, "info_player_deathmatch"));
  const bool is_deathmatch = !is_alone && has_class(map, "info_player_deathmatch");
  const std::set<std::string> killed = values_of(map, {"killtarget"});
  std::erase_if(map.entities, [&](const CompiledEntity& compiled) {
    const std::string class_name = lowered(compiled.entity, "classname");
    const std::uint64_t flags =
        map.rules.skip_spawnflags == 0 && class_name != "worldspawn" ? compiled.entity.spawnflags() : 0;
    if (is_deathmatch) return (flags & conventions.not_in_deathmatch) != 0;
    if (!is_alone) return false;
    if (has_levels && (class_name == "info_player_deathmatch" || class_name == "info_player_coop" ||
                       class_name == "info_player_start2"))
      return true;
    if (class_name == "trigger_hurt" && killed.contains(lowered(compiled.entity, "targetname"))) return true;
    return (flags & conventions.not_in_normal_skill) != 0;
  });
  for (CompiledEntity& compiled : map.entities) {
    const bool goes = killed.contains(lowered(compiled.entity, "targetname")) ||
                      map.rules.role_in_play(compiled.entity.class_name()) == PlayRole::breakable;
    if (goes && compiled.role == ClassRole::solid && !compiled.brushes.empty()) compiled.role = ClassRole::door;
  }
  return map;
}

Play play_of(const CompiledMap& map, NavScene& scene) { return Wiring(map, scene).wire(); }

}  // namespace underfoot
