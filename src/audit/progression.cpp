#include "audit/progression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "audit/crossing.hpp"
#include "audit/player.hpp"
#include "audit/site.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr std::size_t most_zones_roamed = 32;

/// A body lands only on floor that is there. On a hatch that has opened, it can only fall or be carried.
void need_floors(ZoneGraph& graph, const MarkList& marks) {
  const auto need = [&](std::uint32_t zone, std::vector<Signal>& needs) { add_needs(needs, graph.zones[zone].needs); };
  for (Touch& touch : graph.touches) {
    if (graph.zones[touch.zone].is_hatch && !marks.is_start(touch.mark)) need(touch.zone, touch.needs);
    if (touch.way) need(touch.way->to, touch.needs);
  }
  for (Way& way : graph.ways) {
    if (graph.zones[way.from].is_hatch && way.move != Move::ride) need(way.from, way.needs);
  }
}

/// For each place, one touch for each zone and set of needs.
std::vector<std::vector<Touch>> touches_at_places(const ZoneGraph& graph, const MarkList& marks) {
  std::vector<std::vector<Touch>> at_place(marks.play.places.size());
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::vector<Signal>>> known;
  for (const Touch& touch : graph.touches) {
    if (touch.mark >= marks.first_place() && known.emplace(touch.mark, touch.zone, touch.needs).second)
      at_place[touch.mark - marks.first_place()].push_back(touch);
  }
  return at_place;
}

Way way_of(const Ride& ride, const Touch& from, const Touch& to) {
  Way way{from.zone, to.zone, move_of(ride.link.kind), from.line, from.needs, nullptr, ride.link.name};
  way.line.insert(way.line.end(), to.line.begin(), to.line.end());
  add_needs(way.needs, to.needs);
  return way;
}

/// From a mark to each that is touched with it, and what that needs.
using Companions = std::multimap<std::uint32_t, std::pair<std::uint32_t, std::vector<Signal>>>;

Companions companions_in(const ZoneGraph& graph, const MarkList& marks) {
  Companions leads_to;
  for (const Cargo& cargo : marks.play.cargoes) {
    for (const std::uint32_t mark : marks.tree.touching(Rect::around(flatten(cargo.mark.at), 0))) {
      if (marks.all[mark].name == cargo.mark.name && glm::distance(marks.all[mark].at, cargo.mark.at) < 0.01)
        leads_to.emplace(marks.first_place() + cargo.place,
                         std::pair(mark, cargo.needs ? std::vector{*cargo.needs} : std::vector<Signal>()));
    }
  }
  for (const Flyby& flyby : graph.flybys) {
    if (flyby.mark != flyby.entrance) leads_to.emplace(flyby.entrance, std::pair(flyby.mark, flyby.needs));
  }
  return leads_to;
}

/// A mark on a deck is touched wherever that takes it, and one in a flight from wherever that begins.
void pass_touches_on(ZoneGraph& graph, const MarkList& marks) {
  const Companions leads_to = companions_in(graph, marks);
  const std::vector<std::vector<Touch>> at_place = touches_at_places(graph, marks);
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::vector<Signal>>> known;
  const auto leads_into_another = [&](std::uint32_t entrance) {
    const auto [first, last] = leads_to.equal_range(entrance);
    return std::any_of(first, last, [&](const auto& entry) { return marks.needs_no_landing(entry.second.first); });
  };
  const auto add = [&](const Touch& touch) {
    if (known.emplace(touch.mark, touch.zone, touch.way ? touch.way->to : no_zone, touch.needs).second)
      graph.touches.push_back(touch);
  };
  for (std::size_t done = 0; done < graph.touches.size();) {
    const std::size_t index = done++;
    for (auto [own, last] = leads_to.equal_range(graph.touches[index].mark); own != last; ++own) {
      Touch touch = graph.touches[index];
      const Ride* ride = marks.rides[std::exchange(touch.mark, own->second.first)];
      add_needs(touch.needs, own->second.second);
      if (ride != nullptr) marks.hold_back(ride->link.name, touch.needs);
      // A ride that ends on no ground kills, unless it leads into another.
      if (ride == nullptr || !marks.leads_on(touch.mark) ||
          (at_place[ride->to].empty() && leads_into_another(own->first))) {
        add(touch);
        continue;
      }
      for (const Touch& end : at_place[ride->to]) add(Touch::on(way_of(*ride, touch, end), touch.mark));
    }
  }
}

/// A monster is met in the zones that it can walk or drop to, from the one that it stands in.
void let_roam(ZoneGraph& graph, const MarkList& marks) {
  std::map<std::uint32_t, const Touch*> homes;
  const std::set roamers(marks.play.roamers.begin(), marks.play.roamers.end());
  const auto away_m = [&](const Touch& touch) { return glm::distance(touch.line[0], marks.all[touch.mark].at); };
  for (const Touch& touch : graph.touches) {
    if (!roamers.contains(touch.mark - marks.first_place()) || away_m(touch) > 2 * marks.all[touch.mark].half_size.y)
      continue;
    const Touch*& home = homes[touch.mark];
    if (home == nullptr || away_m(touch) < away_m(*home)) home = &touch;
  }
  if (homes.empty()) return;
  const Flood outward(graph, Flood::Heading::out);
  std::vector<Touch> met;
  for (const auto& [mark, home] : homes) {
    std::set seen{home->zone};
    for (std::vector open{*home}; !open.empty() && seen.size() < most_zones_roamed;) {
      const Touch here = open.back();
      open.pop_back();
      for (const Way* way : outward.ways_of(here.zone)) {
        if (way->move == Move::jump || way->move > Move::walk || !seen.insert(way->to).second) continue;
        Touch& there = met.emplace_back(Touch{way->to, mark, {way->line.back()}, sight_m, here.needs});
        add_needs(there.needs, way->needs);
        add_needs(there.needs, graph.zones[way->to].needs);
        open.push_back(there);
      }
    }
  }
  std::ranges::move(met, std::back_inserter(graph.touches));
}

/// A body that goes straight up or down on a ride meets the exits and teleporters in that shaft.
void touch_in_shaft(Way& ride, const MarkList& marks, ZoneGraph& graph) {
  const Vec3& first = ride.line.front();
  const Vec3& last = ride.line.back();
  if (!marks.play.passing || plan_distance(first, last) > std::abs(last.y - first.y)) return;
  const std::vector<Signal> needs = ride.needs;
  for (const std::uint32_t mark : marks.tree.touching(plan_of(bounds_of(ride.line)))) {
    if (!marks.needs_no_landing(mark) || !passes_through(ride.line, marks.all[mark].box())) continue;
    graph.touches.push_back({ride.from, mark, {first, marks.all[mark].at}, 0, needs});
    ride.needs.push_back(*marks.play.passing);
  }
}

void add_rides(ZoneGraph& graph, const MarkList& marks) {
  const std::vector<std::vector<Touch>> at_place = touches_at_places(graph, marks);
  for (const Ride& ride : marks.play.rides) {
    for (const Touch& from : at_place[ride.from]) {
      for (const Touch& to : at_place[ride.to]) {
        if (from.zone != to.zone) graph.ways.push_back(way_of(ride, from, to));
      }
    }
  }
}

/// A teleporter that drops a body into an exit or another teleporter does not get it to the floor.
void catch_arrivals(ZoneGraph& graph, const MarkList& marks) {
  std::set<std::string> caught;
  for (const auto& [entrance, mark, needs] : graph.flybys) {
    const OffMeshLink* next = marks.link_at(mark);
    if (mark != entrance && (marks.is_goal(mark) || (next != nullptr && next->kind == LinkKind::teleporter)))
      caught.insert(marks.all[entrance].name);
  }
  for (Way& way : graph.ways) {
    if (marks.play.passing && way.move == Move::teleporter && caught.contains(way.name))
      way.needs.push_back(*marks.play.passing);
  }
}

/// A lock that has no gate holds back the marks and links of its name.
Warnings hold_back(ZoneGraph& graph, const MarkList& marks) {
  std::map<std::string, const Lock*> locks = marks.locks_by_name;
  if (locks.empty()) return {};
  for (Way& way : graph.ways) marks.hold_back(way.name, way.needs);
  for (Touch& touch : graph.touches) {
    if (touch.mark < marks.first_place()) marks.hold_back(marks.all[touch.mark].name, touch.needs);
  }
  for (const Way& way : graph.ways) locks.erase(lower_case(way.name));
  for (const Mark& mark : marks.all) locks.erase(lower_case(mark.name));
  std::set<std::optional<Signal>> heard;
  for (const Switch& one : marks.play.switches) heard.insert(one.hears);
  Warnings idle;
  for (const auto& [name, lock] : locks) {
    if (!heard.contains(lock->opened_by))
      idle.push_back({"", lock->door.name, "this lock has no shape, no mark has its name, and nothing needs it",
                      "give it collision if it is a door, or check its name"});
  }
  return idle;
}

std::string problem_of(const Lock& lock, const Mark& behind) {
  const std::string& name = lock.door.name;
  if (lock.gate.empty() && behind.name == name) return name + " never gets what it needs";
  if (lock.is_deck || lock.gate.empty())
    return fmt::format("{} is never set off, and {} is past it", name, behind.name);
  return fmt::format("the door {} never opens, and {} is behind it", name, behind.name);
}

void add_locks(const MarkList& marks, Player& player, const PlayState& last, Progression& made) {
  std::set<Signal> tried;
  for (const Lock& lock : marks.play.locks) {
    if (lock.until || last.signals[lock.opened_by] || tried.size() == Player::most_trials ||
        !tried.insert(lock.opened_by).second)
      continue;
    const PlayState opened = player.play({.given = lock.opened_by});
    // The goals are last, and the best to name.
    const Mark* behind = nullptr;
    for (std::size_t mark = 0; mark < marks.marks.points.size() + marks.marks.goals.size(); ++mark) {
      if (!opened.marks[mark] || last.marks[mark]) continue;
      made.is_locked_away[mark] = !marks.is_goal(mark);
      behind = &marks.all[mark];
    }
    if (behind == nullptr) continue;
    made.findings.push_back({FindingKind::locked,
                             {lock.gate.empty() ? behind->at : lock.door.at},
                             lock.door.name,
                             problem_of(lock, *behind) + (lock.opener.empty() ? "" : ". " + lock.opener),
                             "put its key, button or trigger where the player can get to it first"});
  }
}

/// For goals that only a body which passed through a teleporter would get to.
void deny_goals(ZoneGraph& graph, const MarkList& marks, PlayState& last, Progression& made) {
  for (std::size_t mark = marks.marks.points.size(); marks.is_goal(mark); ++mark) {
    if (!last.marks[mark]) continue;
    const Mark& goal = marks.all[mark];
    made.findings.push_back({FindingKind::unreachable,
                             {goal.at},
                             goal.name,
                             "a teleporter takes the agent away before it gets to " + goal.name,
                             "move the teleporter, or add a way round it"});
    made.is_locked_away[mark] = true;
    last.marks[mark] = false;
    std::erase_if(graph.touches, [&](const Touch& touch) { return touch.mark == mark; });
  }
}

}  // namespace

Progression play_through(ZoneGraph graph, const MarkList& marks, bool finds_faults) {
  need_floors(graph, marks);
  for (Way& way : graph.ways) {
    if (way.move == Move::ride || way.move == Move::lift) touch_in_shaft(way, marks, graph);
  }
  pass_touches_on(graph, marks);
  add_rides(graph, marks);
  catch_arrivals(graph, marks);
  let_roam(graph, marks);
  Warnings warnings = hold_back(graph, marks);
  Progression made{.is_locked_away = std::vector<bool>(marks.all.size()), .warnings = std::move(warnings)};
  PlayState last{.signals = std::vector(marks.play.signal_count, true)};
  if (marks.play.signal_count > 0 && marks.marks.start) {
    Player player(graph, marks);
    last = player.play({});
    const PlayState real = player.play({.passes_exits = false});
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone)
      graph.zones[zone].is_deadly = graph.zones[zone].is_deadly || (last.zones[zone] && !real.zones[zone]);
    if (finds_faults) add_locks(marks, player, last, made);
    if (finds_faults && !real.reaches_goal(marks)) deny_goals(graph, marks, last, made);
  }
  std::erase_if(graph.ways, [&](const Way& way) { return !last.allows(way, graph); });
  const auto is_denied = [&](const Touch& touch) { return !last.has(touch.needs); };
  std::ranges::copy_if(graph.touches, std::back_inserter(graph.denied), is_denied);
  std::erase_if(graph.touches, is_denied);
  made.graph = std::move(graph);
  return made;
}

}  // namespace underfoot
