#include "audit/itinerary.hpp"

#include <functional>
#include <queue>
#include <set>

namespace underfoot {
namespace {

constexpr int most_replans = 64;

/// A route walks some way round rather than take a move that may go wrong.
double cost_of(const Way& way) {
  double cost_m = 0;
  for (std::size_t end = 1; end < way.line.size() && way.move != Move::teleporter; ++end)
    cost_m += glm::distance(way.line[end - 1], way.line[end]);
  if (way.move == Move::slide) return 25 + 3 * cost_m;
  if (way.move == Move::jump) return 20 + 4 * cost_m;
  return way.move == Move::walk ? 0 : 5 + cost_m;
}

Lists<const Touch*> touches_by_mark(const ZoneGraph& graph, const MarkList& marks) {
  std::vector<std::pair<std::uint32_t, const Touch*>> entries;
  entries.reserve(graph.touches.size());
  for (const Touch& touch : graph.touches) entries.emplace_back(touch.mark, &touch);
  return {marks.all.size(), entries};
}

void add_ways(std::uint32_t zone, const std::vector<const Way*>& last_way, std::vector<Stage>& stages) {
  const auto first = std::ssize(stages);
  for (const Way* way = last_way[zone]; way != nullptr; way = last_way[way->from]) stages.push_back({way});
  std::reverse(stages.begin() + first, stages.end());
}

std::vector<const Lock*> opened_between(const PlayState& before, const PlayState& after, const Play& play) {
  std::vector<const Lock*> opened;
  for (const Lock& lock : play.locks) {
    if (after.signals[lock.opened_by] && !before.signals[lock.opened_by]) opened.push_back(&lock);
  }
  return opened;
}

/// Clears each of `switches` from `first` to before `last` that the rest are enough without.
void drop_needless(std::vector<bool>& switches, std::size_t first, std::size_t last,
                   const std::function<bool(const std::vector<bool>&)>& are_enough) {
  std::vector<bool> fewer = switches;
  std::fill(fewer.begin() + static_cast<std::ptrdiff_t>(first), fewer.begin() + static_cast<std::ptrdiff_t>(last),
            false);
  if (fewer == switches || are_enough(fewer)) {
    switches = std::move(fewer);
  } else if (last - first > 1) {
    drop_needless(switches, first, (first + last) / 2, are_enough);
    drop_needless(switches, (first + last) / 2, last, are_enough);
  }
}

}  // namespace

double Itineraries::Tree::cost_to(const Touch& touch) const {
  const double flight_m = touch.line.size() > 1 || touch.way ? 50 : 0;
  return cost_m[touch.zone] + glm::distance(entry[touch.zone], touch.line[0]) + flight_m + 2 * touch.distance_m;
}

Itineraries::Itineraries(const ZoneGraph& graph, const MarkList& marks)
    : graph_(graph),
      marks_(marks),
      outward_(graph, Flood::Heading::out_with_slides),
      player_(graph, marks),
      touches_of_(touches_by_mark(graph, marks)),
      start_(start_touch(graph, marks)),
      first_(position_at(*start_, {})) {}

std::vector<const Lock*> Itineraries::locks_at_start() const {
  std::vector<const Lock*> shut;
  for (const Lock& lock : marks_.play.locks) {
    if (!first_.state.signals[lock.opened_by]) shut.push_back(&lock);
  }
  return shut;
}

Itineraries::Position Itineraries::position_at(const Touch& touch, std::vector<std::uint32_t> touched) {
  Position here{{std::vector<bool>(marks_.play.switches.size()), std::nullopt, std::move(touched), touch.last_zone()}};
  here.state = player_.play(here.terms);
  const std::size_t count = graph_.zones.size();
  Tree tree{std::vector<const Way*>(count), std::vector(count, infinity), std::vector(count, touch.last_point())};
  using Offer = std::pair<double, std::uint32_t>;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  offers.emplace(tree.cost_m[touch.last_zone()] = 0, touch.last_zone());
  while (!offers.empty()) {
    const auto [cost_m, zone] = offers.top();
    offers.pop();
    for (const Way* way : cost_m > tree.cost_m[zone] ? std::span<const Way* const>() : outward_.ways_of(zone)) {
      const double next_m = cost_m + glm::distance(tree.entry[zone], way->line[0]) + cost_of(*way);
      if (next_m >= tree.cost_m[way->to] || !here.state.can_take(*way, graph_)) continue;
      offers.emplace(tree.cost_m[way->to] = next_m, way->to);
      tree.last_way[way->to] = way;
      tree.entry[way->to] = way->line.back();
    }
  }
  here.tree = std::make_shared<const Tree>(std::move(tree));
  return here;
}

const Touch* Itineraries::nearest_touch(std::uint32_t mark, const Position& here) const {
  const Touch* nearest = nullptr;
  double least_m = infinity;
  for (const Touch* touch : touches_of_[mark]) {
    const double cost_m = here.tree->cost_to(*touch);
    if (cost_m >= least_m || !here.state.has(touch->needs)) continue;
    nearest = touch;
    least_m = cost_m;
  }
  return nearest;
}

bool Itineraries::can_reach(const End& end, PlayTerms terms, const std::vector<bool>& may_touch) {
  terms.may_touch = may_touch;
  return end.is_met_in(player_.play(terms));
}

std::optional<Itineraries::Stop> Itineraries::next_stop(const End& end, const Position& here,
                                                        const std::vector<bool>& wanted,
                                                        const std::vector<bool>& allowed) {
  std::vector<Stop> stops;
  for (std::uint32_t number = 0; number < wanted.size(); ++number) {
    const Switch& one = marks_.play.switches[number];
    if (!wanted[number] || (one.needs && !here.state.signals[*one.needs]) ||
        std::ranges::count(here.terms.touched, number) > 0)
      continue;
    if (const Touch* touch = nearest_touch(marks_.first_place() + one.place.value(), here))
      stops.emplace_back(number, touch);
  }
  std::ranges::stable_sort(stops, {}, [&](const auto& stop) { return here.tree->cost_to(*stop.second); });
  if (const auto stop = safest_of(stops, end, here, allowed)) return stop;
  // The nearest place to touch one from may be a dead end, where another is not.
  std::vector<Stop> others;
  for (const auto& [number, nearest] : stops) {
    std::set zones{nearest->last_zone()};
    for (const Touch* touch : touches_of_[nearest->mark]) {
      if (here.state.zones[touch->zone] && here.state.has(touch->needs) && zones.insert(touch->last_zone()).second)
        others.emplace_back(number, touch);
    }
  }
  return safest_of(others, end, here, allowed);
}

std::optional<Itineraries::Stop> Itineraries::safest_of(std::span<const Stop> stops, const End& end,
                                                        const Position& here, const std::vector<bool>& allowed) {
  const bool can_lose_floor =
      std::ranges::any_of(marks_.play.locks, [](const Lock& lock) { return lock.until.has_value(); });
  std::optional<Stop> with_no_way_back;
  for (const auto& stop : stops) {
    PlayTerms there = here.terms;
    there.touched.push_back(stop.first);
    there.from = stop.second->last_zone();
    if (player_.play(there).zones[here.terms.from.value()] && (!can_lose_floor || can_reach(end, there, allowed)))
      return stop;
    if (!with_no_way_back && can_reach(end, there, allowed)) with_no_way_back = stop;
  }
  return with_no_way_back;
}

bool Itineraries::add_last_stages(const End& end, const Position& here, std::vector<Stage>& stages) const {
  if (end.signal || !end.is_met_in(here.state)) return end.is_met_in(here.state);
  const Touch* last = end.zone == no_zone ? nearest_touch(end.mark, here) : nullptr;
  if (last == nullptr && end.zone == no_zone) return false;
  add_ways(last != nullptr ? last->zone : end.zone, here.tree->last_way, stages);
  if (last != nullptr) stages.push_back({nullptr, last});
  return true;
}

std::optional<std::vector<Stage>> Itineraries::plan(const End& end, const std::vector<bool>& allowed, bool does_all) {
  std::vector<Stage> stages;
  std::vector<bool> wanted(allowed.size());
  for (Position here = first_; here.terms.touched.size() <= most_stops;) {
    if (add_last_stages(end, here, stages)) return stages;
    if (!can_reach(end, here.terms, wanted)) {
      wanted = allowed;
      if (!can_reach(end, here.terms, wanted)) break;
      const auto are_enough = [&](const std::vector<bool>& fewer) { return can_reach(end, here.terms, fewer); };
      if (!does_all) drop_needless(wanted, 0, wanted.size(), are_enough);
    }
    const auto stop = next_stop(end, here, wanted, allowed);
    if (!stop) break;
    add_ways(stop->second->zone, here.tree->last_way, stages);
    std::vector<std::uint32_t> touched = here.terms.touched;
    touched.push_back(stop->first);
    Position there = position_at(*stop->second, std::move(touched));
    stages.push_back({nullptr, stop->second, opened_between(here.state, there.state, marks_.play), stop->first});
    if (const std::optional<Way>& link = stop->second->way; link && stop->second->is_carried())
      stages.push_back({&*link});
    here = std::move(there);
    has_given_up_ = has_given_up_ || here.terms.touched.size() > most_stops;
  }
  return std::nullopt;
}

std::optional<std::vector<Stage>> Itineraries::to(const End& end, const std::string& missed) {
  has_given_up_ = false;
  std::vector<bool> allowed;
  allowed.reserve(marks_.play.switches.size());
  for (const Switch& one : marks_.play.switches)
    allowed.push_back(one.place && (!one.can_be_missed || marks_.play.places[*one.place].name != missed));
  std::optional<std::vector<Stage>> stages = plan(end, allowed, false);
  if (stages) return stages;
  // The fewest switches were enough only for a player who can go back.
  stages = plan(end, allowed, true);
  int tries = 0;
  drop_needless(allowed, 0, stages ? allowed.size() : 0, [&](const std::vector<bool>& fewer) {
    std::optional<std::vector<Stage>> shorter = ++tries <= most_replans ? plan(end, fewer, true) : std::nullopt;
    if (shorter) stages = shorter;
    return shorter.has_value();
  });
  return stages;
}

}  // namespace underfoot
