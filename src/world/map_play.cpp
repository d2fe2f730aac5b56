#include "world/map_play.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/groups.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/names.hpp"
#include "world/map_marks.hpp"
#include "world/map_scene.hpp"

namespace underfoot {
namespace {

constexpr double default_lip_units = 8;
/// A swimmer jumps out onto a bank that is no higher than its eyes.
constexpr double swim_out_units = 32;
constexpr std::size_t most_stops = 256;
/// Between its stops, a ride is ground at this distance from one place to the next.
constexpr double deck_gap_m = 1;
constexpr double most_decks_on_a_leg = 24;
constexpr double narrowest_ride_m = 1;
/// An item this far over a deck falls onto it.
constexpr double item_drop_m = 1.5;

std::string lowered(const Entity& entity, const std::string& key) { return lower_case(entity.text(key)); }

bool has_role(const CompiledMap& map, PlayRole role) {
  return std::ranges::any_of(map.entities, [&](const CompiledEntity& one) { return map.role_in_play(one) == role; });
}

/// Nothing if it has no spawn that tells.
std::optional<GameMode> mode_of(const CompiledMap& map) {
  if (map.rules.mode) return map.rules.mode;
  const bool has_deathmatch = has_role(map, PlayRole::deathmatch_start);
  if (has_role(map, PlayRole::start) && (has_role(map, PlayRole::exit) || !has_deathmatch)) return GameMode::single;
  return has_deathmatch ? std::optional(GameMode::deathmatch) : std::nullopt;
}

Mesh shape_of(const CompiledEntity& compiled, const Vec3& offset) {
  Mesh shape;
  for (const Solid& solid : compiled.solids()) append_shape(shape, triangles_of(solid));
  return transformed(std::move(shape), {.origin = offset});
}

class Wiring {
 public:
  Wiring(const CompiledMap& map, Play& play, NavScene& scene)
      : map_(map),
        rules_(map.rules),
        door_keys_(rules_.door_keys.value_or(rules_.conventions().door_keys)),
        scene_(scene),
        play_(play),
        has_exit_(has_role(map, PlayRole::exit)),
        killed_(values_of(map, {"killtarget"})),
        targeted_(values_of(map, {"target", "pathtarget", "deathtarget"})),
        keys_(values_of(map, {"item"})),
        closets_(map) {
    for (const auto& [key, bits] : door_keys_) keys_.insert(lower_case(key));
    for (const CompiledEntity& compiled : map.entities) {
      if (compiled.brushes.empty()) points_.try_emplace(lowered(compiled.entity, "targetname"), &compiled.entity);
      if (!compiled.brushes.empty() && compiled.role == ClassRole::door) doors_.push_back(&compiled);
    }
    points_.erase("");
    std::vector<Box> boxes;
    for (const CompiledEntity& compiled : map.entities) {
      const std::optional<Mark> mark =
          map.role_in_play(compiled) == PlayRole::item ? mark_of(compiled, map) : std::nullopt;
      if (mark) boxes.push_back(items_.emplace_back(*mark).box());
    }
    item_tree_ = BoxTree(boxes);
  }

  void wire() {
    play_.swim_out_m = swim_out_units / rules_.space.units_per_m;
    for (const CompiledEntity& compiled : map_.entities) {
      for (const CompiledBrush& brush : compiled.brushes) {
        if (brush.role == TextureRole::liquid) play_.waters.push_back(bounds_of(brush.polytope.points));
        if (brush.role == TextureRole::clip && compiled.role == ClassRole::solid) play_.clips.push_back(brush.polytope);
      }
      if (compiled.role == ClassRole::lift && !compiled.brushes.empty()) add_lift_stops(compiled);
      add_end(compiled);
      if (map_.role_in_play(compiled) == PlayRole::train && !compiled.brushes.empty()) add_train(compiled);
      if (compiled.role != ClassRole::door) add_switch(compiled);
    }
    for (const std::vector<const CompiledEntity*>& leaves : door_groups()) add_door(leaves);
    for (const OffMeshLink& link : scene_.links) play_.add_ride(link);
  }

 private:
  enum class Event : std::uint8_t { fired, removed, held, opened };

  std::optional<Signal> signal(Event event, const std::string& name) {
    if (name.empty()) return std::nullopt;
    const auto [known, is_new] = signals_.try_emplace({event, lower_case(name)});
    if (is_new) known->second = play_.add_signal();
    return known->second;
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
    // A teleporter fires its destination's namesakes.
    const bool teleports = compiled.role == ClassRole::teleporter;
    const PlayRole role = teleports ? goal : map_.role_in_play(compiled);
    const std::optional<Mark> mark = mark_of(compiled, map_);
    const std::optional<Signal> own = signal(Event::fired, entity.text("targetname"));
    const bool is_trigger = role == trigger || role == trigger_once;
    Switch made{.hears = own,
                .sends = signals_of(entity),
                .repeats = (role == trigger || role == button) && entity.number("wait").value_or(0) >= 0};
    if (role == item && keys_.contains(lowered(entity, "classname")))
      made.sends.push_back(signal(Event::held, entity.class_name()).value());
    const bool has_place =
        is_trigger || role == item || role == monster || role == button || role == goal || role == exit;
    const bool is_fired =
        role == relay || role == counter || role == key_relay || role == opener || role == giver || role == breakable;
    if (made.sends.empty() || !(has_place || is_fired)) return;
    const bool ignores_player = is_trigger && rules_.has(entity, Spawnflag::trigger_ignores_player);
    const bool waits = is_trigger && rules_.has(entity, Spawnflag::trigger_waits);
    if (mark && has_place && (!ignores_player || mark->contact == Mark::Contact::seen))
      made.place = play_.add_place(*mark);
    if (made.place && role == monster) play_.roamers.push_back(*made.place);
    made.can_be_missed = role == item || role == button;
    if (waits) made.needs = own;
    if (role == item || waits) made.hears.reset();
    if (role == key_relay) made.needs = signal(Event::held, entity.text("item"));
    if (role == counter)
      made.count = static_cast<std::uint32_t>(std::clamp(entity.number("count").value_or(2), 1.0, 1e6));
    if (role == opener) made.count = 0;
    // One in a closet is met once its teleporter is fired.
    if (const Entity* teleporter = role == monster && mark ? closets_.teleporter_of(*mark) : nullptr) {
      if (const std::optional<Signal> fired = signal(Event::fired, teleporter->text("targetname"))) made.hears = fired;
      if (!made.hears) made.count = 0;
    }
    play_.switches.push_back(std::move(made));
  }

  /// An exit, or a teleporter that is always on, takes away a body that tries to pass it.
  void add_end(const CompiledEntity& compiled) {
    const bool is_on = compiled.role == ClassRole::teleporter && compiled.entity.text("targetname").empty();
    if (compiled.brushes.empty() || !(is_on || map_.role_in_play(compiled) == PlayRole::exit)) return;
    if (!play_.passing) play_.passing = play_.add_signal();
    std::vector<Polytope> leaves;
    for (const CompiledBrush& brush : compiled.brushes) {
      // It can still be touched from outside.
      const Box box = bounds_of(brush.polytope.points);
      leaves.push_back(
          transformed(box_polytope(glm::max(box.size() - 0.2, box.size() / 4.0)), {.origin = box.centre()}));
    }
    play_.add_lock({compiled.name(), compiled.bounds().centre()}, std::move(leaves), *play_.passing, scene_);
  }

  [[nodiscard]] std::vector<std::vector<const CompiledEntity*>> door_groups() const {
    std::vector<Box> boxes;
    boxes.reserve(doors_.size());
    for (const CompiledEntity* door : doors_) boxes.push_back(door->bounds().grown(1e-6));
    const BoxTree tree(boxes);
    const auto joins_by_touch = [&](const CompiledEntity& door) {
      return rules_.bits_of(Spawnflag::door_stands_alone) != 0 &&
             !rules_.has(door.entity, Spawnflag::door_stands_alone) && slides(door);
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

  [[nodiscard]] bool slides(const CompiledEntity& door) const {
    return map_.role_in_play(door) == PlayRole::sliding_door;
  }

  [[nodiscard]] bool starts_open(const CompiledEntity& door) const {
    return slides(door) && rules_.has(door.entity, Spawnflag::door_starts_open);
  }

  /// The classes of the items that open it.
  [[nodiscard]] std::vector<std::string> keys_of(const CompiledEntity& leaf) const {
    std::vector<std::string> keys;
    for (const auto& [key, bits] : door_keys_) {
      if (slides(leaf) && (leaf.entity.spawnflags() & bits) != 0) keys.push_back(key);
    }
    return keys;
  }

  /// Adds each way to open the leaf. False if it opens for whoever comes near.
  bool add_openers(const CompiledEntity& leaf, Signal opened) {
    const Entity& entity = leaf.entity;
    const std::string name = lowered(entity, "targetname");
    const PlayRole role = map_.role_in_play(leaf);
    const auto open_by = [&](Switch one) {
      one.sends = {opened};
      play_.switches.push_back(std::move(one));
    };
    // In a map with no exit, a name that nothing targets is for the game's own code.
    bool is_locked = !name.empty() && (has_exit_ || targeted_.contains(name) || killed_.contains(name));
    if (!name.empty()) open_by({.hears = signal(Event::fired, name)});
    if (killed_.contains(name)) open_by({.hears = signal(Event::removed, name)});
    const bool is_secret = role == PlayRole::secret_door || role == PlayRole::breakable;
    if (entity.number("health").value_or(0) > 0 ||
        (is_secret && (name.empty() || rules_.has(entity, Spawnflag::secret_is_shot)))) {
      open_by({play_.add_place(Mark::round(leaf.name(), leaf.bounds(), Mark::Contact::seen))});
      is_locked = true;
    }
    for (const std::string& key : keys_of(leaf)) {
      open_by({.place = play_.add_place(Mark::round(leaf.name(), leaf.bounds(), Mark::Contact::hangs)),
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
      if (!is_locked) play_.switches.push_back({.place = play_.add_place(door), .sends = {opened}});
      play_.switches.push_back({.hears = opened, .sends = signals_of(leaf->entity)});
      if (is_locked && !starts_open(*leaf)) add_lock(*leaf, opened, door);
      add_door_decks(*leaf, is_locked ? std::optional(opened) : std::nullopt);
    }
  }

  void add_lock(const CompiledEntity& leaf, Signal opened, const Mark& door) {
    // One that is sunk in the floor but for a step is no bar.
    const Box bounds = leaf.bounds();
    const bool rises = slides(leaf) && std::abs(transform_of(leaf.entity, rules_.space).basis[2].y) > 0.5;
    const double share = rises ? 1 - default_agent(rules_.space).step_m / bounds.size().y : 1;
    if (share < 0.01) return;
    const Transform lowering = Transform{.origin = upward * (bounds.min.y * (1 - share))} * scaling({1, share, 1});
    std::vector<Polytope> leaves;
    for (const Solid& solid : leaf.solids()) {
      if (const auto* part = std::get_if<Polytope>(&solid.shape)) leaves.push_back(transformed(*part, lowering));
    }
    if (!leaves.empty()) play_.add_lock(door, std::move(leaves), opened, scene_).opener = opener_of(leaf);
  }

  [[nodiscard]] std::string opener_of(const CompiledEntity& leaf) const {
    if (const std::vector<std::string> keys = keys_of(leaf); !keys.empty()) return "It needs " + keys[0];
    const std::string name = lowered(leaf.entity, "targetname");
    return name.empty() || targeted_.contains(name) || killed_.contains(name) ? "" : "Nothing in this game targets it";
  }

  /// Makes its top ground, where it is once it has moved by `offset`, and gives the place on that.
  std::optional<std::uint32_t> add_deck(const CompiledEntity& compiled, const Vec3& offset) {
    return play_.add_deck(compiled.name(), shape_of(compiled, offset), scene_);
  }

  /// Gives its decks from `first` to `last`, which are at those offsets. One that is wide enough to ride gets more
  /// between them, as it passes ledges on its way.
  std::vector<std::uint32_t> add_decks_between(const CompiledEntity& compiled, std::uint32_t first, std::uint32_t last,
                                               const Vec3& from, const Vec3& to) {
    const Vec3 size = compiled.bounds().size();
    const Vec3 shares = glm::abs(to - from) / Vec3(size.x + deck_gap_m, deck_gap_m, size.z + deck_gap_m);
    const int count =
        std::min(size.x, size.z) < narrowest_ride_m
            ? 0
            : static_cast<int>(std::min(std::ceil(std::max({shares.x, shares.y, shares.z})), most_decks_on_a_leg));
    std::vector decks{first, last};
    for (int stop = 1; stop < count; ++stop) {
      const Mesh shape = shape_of(compiled, glm::mix(from, to, 1.0 * stop / count));
      if (const auto deck = play_.add_deck_between(decks, compiled.name(), shape, scene_))
        decks.insert(decks.end() - 1, *deck);
    }
    return decks;
  }

  /// The items that rest on it at `from` are at `to` too.
  void carry_items(const CompiledEntity& compiled, const Vec3& from, const Vec3& to, std::optional<Signal> needs) {
    Box top = compiled.bounds();
    top = {Vec3(top.min.x, top.max.y, top.min.z) + from, top.max + from + upward * item_drop_m};
    for (const std::uint32_t index : item_tree_.touching(top)) {
      const Mark& item = items_[index];
      if (!top.grown(0.01).touches({item.at, item.at})) continue;
      const Vec3 at(item.at.x, top.min.y + item.half_size.y, item.at.z);
      play_.cargoes.push_back(
          {item, play_.add_place({item.name, at + to - from, Mark::Contact::hangs, item.half_size}), needs});
    }
  }

  void add_lift_stops(const CompiledEntity& lift) {
    const Vec3 travel = -upward * lift_travel_m(lift, rules_.space);
    const std::optional<std::uint32_t> top = add_deck(lift, Vec3(0));
    const std::optional<std::uint32_t> bottom = add_deck(lift, travel);
    if (!top || !bottom) {
      // Its top slopes too much for a deck, though a body may stand on it.
      add_lift(lift, rules_.space, scene_);
      return;
    }
    play_.add_round_trip({add_decks_between(lift, *top, *bottom, Vec3(0), travel), std::nullopt, Move::lift});
    carry_items(lift, Vec3(0), travel, std::nullopt);
  }

  void add_door_decks(const CompiledEntity& leaf, std::optional<Signal> needs) {
    const Box bounds = leaf.bounds();
    const MapSpace& space = rules_.space;
    const Vec3 direction = slides(leaf) ? glm::normalize(transform_of(leaf.entity, space).basis[2]) : Vec3(0);
    const double lip =
        std::clamp(leaf.entity.number("lip").value_or(default_lip_units), -map_limit_units, map_limit_units);
    const double travel_m =
        glm::dot(glm::abs(direction), bounds.size()) - (lip != 0 ? lip : default_lip_units) / space.units_per_m;
    const std::optional<std::uint32_t> top =
        std::abs(direction.y) <= 0.5 && lies_flat(bounds)
            ? play_.add_hatch(leaf.name(), shape_of(leaf, Vec3(0)), leaving_of(leaf, needs), scene_)
            : add_deck(leaf, Vec3(0));
    if (!top) return;
    const std::uint32_t drawn = *top;
    if (const auto moved = slides(leaf) ? add_deck(leaf, direction * travel_m) : std::nullopt) {
      const std::vector<std::uint32_t> decks = add_decks_between(leaf, drawn, *moved, Vec3(0), direction * travel_m);
      play_.add_round_trip({decks, needs});
      const std::uint32_t present = starts_open(leaf) ? *moved : drawn;
      for (const std::uint32_t deck : decks) {
        if (needs) play_.keep_off(deck, present, *needs, scene_);
      }
      carry_items(leaf, starts_open(leaf) ? direction * travel_m : Vec3(0),
                  starts_open(leaf) ? Vec3(0) : direction * travel_m, needs);
    }
  }

  /// The signal at which it leaves for good. Most doors come back after a while.
  std::optional<Signal> leaving_of(const CompiledEntity& leaf, std::optional<Signal> opened) {
    if (!stays_open(leaf)) return std::nullopt;
    if (opened || !leaf.entity.text("targetname").empty()) return opened;
    // It opens for whoever comes near.
    const Signal at_once = play_.add_signal();
    play_.switches.push_back({.count = 0, .sends = {at_once}});
    return at_once;
  }

  [[nodiscard]] bool stays_open(const CompiledEntity& leaf) const {
    return !starts_open(leaf) &&
           (leaf.entity.number("wait").value_or(0) < 0 || !keys_of(leaf).empty() ||
            killed_.contains(lowered(leaf.entity, "targetname")) || map_.role_in_play(leaf) == PlayRole::breakable);
  }

  void add_train(const CompiledEntity& train) {
    const std::string name = lowered(train.entity, "targetname");
    const std::optional<Signal> needs =
        has_exit_ || targeted_.contains(name) ? signal(Event::fired, name) : std::nullopt;
    const Vec3 anchor =
        rules_.conventions().trains_go_by_corner ? train.bounds().min : spawn_transform_of(train, rules_.space).origin;
    std::map<const Entity*, std::size_t> stops;
    std::vector<std::uint32_t> order;
    std::vector<Vec3> offsets;
    for (auto corner = points_.find(lowered(train.entity, "target"));
         corner != points_.end() && stops.size() < most_stops;
         corner = points_.find(lowered(*corner->second, "target"))) {
      if (stops.contains(corner->second)) {
        offsets.push_back(offsets[stops[corner->second]]);
        order.push_back(order[stops[corner->second]]);
        break;
      }
      const Vec3 offset = offsets.emplace_back(transform_of(*corner->second, rules_.space).origin - anchor);
      const auto deck = add_deck(train, offset);
      if (!deck) return;
      stops[corner->second] = order.size();
      order.push_back(*deck);
      if (needs) play_.keep_off(*deck, order[0], *needs, scene_);
      if (offsets.size() > 1) carry_items(train, offsets[0], offset, needs);
      if (const std::optional<Signal> passed = signal(Event::fired, corner->second->text("pathtarget")))
        play_.switches.push_back({.hears = needs, .count = needs ? 1U : 0U, .sends = {*passed}});
      // It waits there until it is fired again, which one with no name never is.
      if (name.empty() && order.size() > 1 && corner->second->number("wait").value_or(0) < 0) break;
    }
    Track track{.needs = needs};
    for (std::size_t stop = 0; stop < offsets.size(); ++stop) {
      const std::size_t before = stop > 0 ? stop - 1 : 0;
      const std::vector<std::uint32_t> leg =
          add_decks_between(train, order[before], order[stop], offsets[before], offsets[stop]);
      for (const std::uint32_t deck : std::span(leg).subspan(1, leg.size() - 2)) {
        track.decks.push_back(deck);
        if (needs) play_.keep_off(deck, order[0], *needs, scene_);
      }
      track.decks.push_back(order[stop]);
    }
    play_.tracks.push_back(std::move(track));
  }

  const CompiledMap& map_;
  const MapRules& rules_;
  DoorKeys door_keys_;
  NavScene& scene_;
  Play& play_;
  bool has_exit_;
  std::set<std::string> killed_;
  std::set<std::string> targeted_;
  /// The classes of the items that something needs.
  std::set<std::string> keys_;
  Closets closets_;
  std::vector<Mark> items_;
  BoxTree item_tree_;
  std::map<std::string, const Entity*> points_;
  std::vector<const CompiledEntity*> doors_;
  std::map<std::pair<Event, std::string>, Signal> signals_;
};

}  // namespace

CompiledMap as_played(CompiledMap map) {
  map.is_played = true;
  MapRules& rules = map.rules;
  if (const auto gravity = map.entities.empty() ? std::nullopt : map.entities[0].entity.number("gravity");
      gravity > 0 && rules.gravity == MapRules().gravity)
    rules.gravity = std::clamp(*gravity, 1.0, 1e5);
  const std::optional<GameMode> mode = mode_of(map);
  const bool has_spare_spawns = rules.mode || has_role(map, PlayRole::exit);
  const std::set<std::string> killed = values_of(map, {"killtarget"});
  std::erase_if(map.entities, [&](const CompiledEntity& compiled) {
    const Entity& entity = compiled.entity;
    if (!mode || lowered(entity, "classname") == "worldspawn") return false;
    const auto has = [&](Spawnflag flag) { return rules.skip_spawnflags == 0 && rules.has(entity, flag); };
    const PlayRole role = map.role_in_play(compiled);
    if (mode == GameMode::deathmatch) {
      const std::string& key = rules.conventions().not_in_deathmatch_key;
      return has(Spawnflag::not_deathmatch) || (!key.empty() && entity.is_set(key)) ||
             (rules.mode && (role == PlayRole::exit || role == PlayRole::monster));
    }
    const bool is_spare =
        role == PlayRole::deathmatch_start || (role == PlayRole::coop_start && mode == GameMode::single);
    return (is_spare && has_spare_spawns) ||
           (role == PlayRole::hurt && killed.contains(lowered(entity, "targetname"))) ||
           (mode == GameMode::coop && has(Spawnflag::not_coop)) ||
           has(std::array{Spawnflag::not_easy, Spawnflag::not_normal,
                          Spawnflag::not_hard}[static_cast<std::size_t>(rules.skill)]);
  });
  for (CompiledEntity& compiled : map.entities) {
    const bool goes =
        killed.contains(lowered(compiled.entity, "targetname")) || map.role_in_play(compiled) == PlayRole::breakable;
    if (goes && compiled.role == ClassRole::solid && !compiled.brushes.empty()) compiled.role = ClassRole::door;
  }
  return map;
}

void add_play(const CompiledMap& map, const Transform& transform, Play& play, NavScene& scene) {
  const Play::Counts others = play.counts();
  Wiring(map, play, scene).wire();
  play.move_all_after(others, transform);
}

}  // namespace underfoot
