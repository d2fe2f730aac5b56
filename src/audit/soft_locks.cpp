#include "audit/soft_locks.hpp"

#include <fmt/format.h>

#include "audit/crossing.hpp"
#include "audit/progression.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// A level is walked again so many times, and no more once that has surveyed as many tiles as it has, or this many.
constexpr int most_walks = 16;
constexpr std::size_t tiles_to_spare = 256;

/// The zones from which the ways that are open lead to a goal, or to the mark `other`.
std::vector<bool> leading_on(const ZoneGraph& graph, const MarkList& marks, const Flood& backward,
                             const PlayState& state, std::optional<std::uint32_t> other) {
  std::vector<bool> leads(graph.zones.size());
  std::vector<std::uint32_t> open;
  for (const Touch& touch : graph.touches) {
    if ((marks.is_goal(touch.mark) || touch.mark == other) && state.has(touch.needs)) open.push_back(touch.zone);
  }
  while (!open.empty()) {
    const std::uint32_t zone = open.back();
    open.pop_back();
    if (leads[zone]) continue;
    leads[zone] = true;
    for (const Way* way : backward.ways_of(zone)) {
      if (state.allows(*way, graph)) open.push_back(way->from);
    }
  }
  return leads;
}

/// There must be one.
std::uint32_t largest_of(const std::set<std::uint32_t>& zones, const ZoneGraph& graph) {
  return std::ranges::max(zones, {}, [&](std::uint32_t zone) { return graph.zones[zone].area_m2; });
}

Finding stranding_in(std::uint32_t zone, const ZoneGraph& graph, const std::string& missed, RouteFinder& router) {
  return {
      .kind = FindingKind::soft_lock,
      .places = {graph.zones[zone].at},
      .subject = missed,
      .problem = fmt::format("the agent can get here without {}, and then neither back to it nor to a goal", missed),
      .remedy = "add a way back, or bar the way here until then",
      .route = router.to_zone(zone, missed)};
}

PlayTerms passing_by(const Switch& missed, const Player& player) {
  PlayTerms terms = player.without(missed);
  terms.passes_exits = false;
  return terms;
}

}  // namespace

SoftLocks::SoftLocks(const Walk& walk, RouteFinder& router, const SurveyCache& cache, Progress& progress)
    : walk_(walk),
      marks_(walk.tiles.marks),
      router_(router),
      cache_(cache),
      progress_(progress),
      player_(walk.graph, marks_),
      backward_(walk.graph, Flood::Heading::home) {}

bool SoftLocks::runs_into(const AuditRoute& route, const Mark& mark) const {
  const AgentProfile& agent = walk_.tiles.bodies[walk_.agent].walker;
  if (mark.contact == Mark::Contact::seen || mark.half_size == Vec3(0)) return false;
  const Box feet = stretched(widened(mark.box(), agent.radius_m), agent.height_m, 0);
  return std::ranges::any_of(route.lines(), [&](const std::vector<Vec3>& line) { return passes_through(line, feet); });
}

std::set<std::uint32_t> SoftLocks::zones_stranded_without(const Switch& missed, const std::vector<bool>& could_finish) {
  const ZoneGraph& graph = walk_.graph;
  const PlayState without = player_.play(passing_by(missed, player_));
  if (without.reaches_goal(marks_) || player_.play(player_.without(missed)).reaches_goal(marks_)) return {};
  const std::uint32_t mark = marks_.first_place() + missed.place.value();
  const std::vector<bool> leads_on = leading_on(graph, marks_, backward_, without, mark);
  // A pad or a teleporter that takes a body through it gives no choice.
  std::set<std::pair<std::uint32_t, std::uint32_t>> through;
  for (const Touch& touch : graph.touches) {
    if (touch.mark == mark && touch.way) through.emplace(touch.zone, touch.way->to);
  }
  std::set<std::uint32_t> stranded;
  for (const Way& way : graph.ways) {
    if ((way.move == Move::jump_pad || way.move == Move::teleporter) && through.contains({way.from, way.to})) continue;
    if (without.zones[way.from] && leads_on[way.from] && !leads_on[way.to] && could_finish[way.to] &&
        without.allows(way, graph))
      stranded.insert(way.to);
  }
  return stranded;
}

std::optional<Finding> SoftLocks::keep_clear_of(const Switch& missed, const std::set<std::uint32_t>& stranded) {
  const Mark& key = marks_.play.places[missed.place.value()];
  Marks given = marks_.marks;
  given.kill_volumes.push_back(transformed(box_polytope(glm::max(key.box().size(), 0.02)), {.origin = key.at}));
  const MarkList marks(given, marks_.play);
  const AuditSettings& settings = walk_.tiles.settings;
  const std::unique_ptr<SurveyCache> cache = cache_.copy();
  const TileSurveys tiles(walk_.tiles.level, marks, settings, *cache, progress_);
  Stitcher stitcher(tiles.level.grid, tiles.cells, settings.shut);
  parallel_in_order(tiles.cells.count(), settings.threads, [&](std::size_t index) {
    return [&, cell = tiles.cells[index], tile = tiles.at(tiles.cells[index])] {
      stitcher.add(cell, {tile, &tile->surveys[walk_.agent]});
    };
  });
  for (const Cell& cell : stitcher.missed()) stitcher.land(cell, tiles.at(cell)->surveys[walk_.agent]);
  surveyed_ += cache->surveyed();
  const ZoneGraph graph = play_through(stitcher.take_graph(), marks, false).graph;
  Player player(graph, marks);
  const PlayState without = player.play(passing_by(missed, player));
  std::set<Cell> cells;
  for (const std::uint32_t zone : stranded) cells.insert(walk_.graph.zones[zone].cell);
  std::set<std::uint32_t> zones;
  for (std::uint32_t zone = 0; zone < graph.zones.size(); ++zone) {
    const Zone& own = graph.zones[zone];
    if (!without.zones[zone] || !cells.contains(own.cell)) continue;
    const std::uint32_t before = walk_.tiles.at(own.cell)->surveys[walk_.agent].zone_at(own.at, 0.1, settings.shut);
    if (before != no_zone && stranded.contains(walk_.stitcher.first_of(own.cell) + before)) zones.insert(zone);
  }
  if (zones.empty()) return std::nullopt;
  RouteFinder router({tiles, walk_.agent, stitcher, graph});
  return stranding_in(largest_of(zones, graph), graph, key.name, router);
}

std::vector<Finding> SoftLocks::of_keys() {
  if (marks_.play.signal_count == 0) return {};
  const PlayState last = player_.play({});
  if (!last.reaches_goal(marks_)) return {};
  const std::vector<bool> could_finish = leading_on(walk_.graph, marks_, backward_, last, std::nullopt);
  std::vector<Finding> findings;
  std::size_t trials = 0;
  int walks = 0;
  for (const Switch& one : marks_.play.switches) {
    if (!one.can_be_missed || !one.place || !last.marks[marks_.first_place() + *one.place] ||
        ++trials > Player::most_trials)
      continue;
    throw_if_job_cancelled();
    const std::set<std::uint32_t> stranded = zones_stranded_without(one, could_finish);
    if (stranded.empty()) continue;
    const Mark& key = marks_.play.places[*one.place];
    std::optional<Finding> finding = stranding_in(largest_of(stranded, walk_.graph), walk_.graph, key.name, router_);
    // It may fill the only way there. One that needs something may be passed before it counts.
    if (!one.needs && runs_into(finding->route, key) && ++walks <= most_walks &&
        surveyed_ < std::max(walk_.tiles.cells.count(), tiles_to_spare))
      finding = keep_clear_of(one, stranded);
    if (finding) findings.push_back(std::move(*finding));
  }
  return grouped_by_subject(std::move(findings));
}

std::optional<AuditRoute> SoftLocks::route_that_spoils(Signal opened) {
  const std::vector<Stage> stages = router_.itineraries().to({.signal = opened}).value_or(std::vector<Stage>());
  const std::vector<Switch>& switches = marks_.play.switches;
  PlayTerms after;
  for (const Stage& stage : stages) {
    if (!stage.sets_off) continue;
    after.touched.push_back(*stage.sets_off);
    after.from = stage.touch->last_zone();
  }
  // One that gives way underfoot is a fall like any other.
  if (!after.from || !switches[after.touched.back()].can_be_missed || walk_.graph.zones[*after.from].is_hatch ||
      player_.play(after).reaches_goal(marks_))
    return std::nullopt;
  const std::uint32_t opener = after.touched.back();
  after.touched.pop_back();
  // Nobody gets there without what it cannot miss on the way.
  AuditRoute route = router_.follow(stages);
  const PlayState early = player_.play({std::vector<bool>(switches.size()), std::nullopt, after.touched});
  for (std::uint32_t number = 0; number < switches.size(); ++number) {
    const std::optional<std::uint32_t>& place = switches[number].place;
    if (number != opener && place && early.marks[marks_.first_place() + *place] &&
        (!switches[number].can_be_missed || runs_into(route, marks_.play.places[*place])))
      after.touched.push_back(number);
  }
  if (!player_.play(after).reaches_goal(marks_)) return std::nullopt;
  after.touched.push_back(opener);
  return player_.play(after).reaches_goal(marks_) ? std::nullopt : std::optional(std::move(route));
}

std::vector<Finding> SoftLocks::of_hatches() {
  std::vector<Finding> findings;
  std::set<Signal> tried;
  for (const Lock& hatch : marks_.play.locks) {
    if (!hatch.until || tried.size() == Player::most_trials || !tried.insert(*hatch.until).second) continue;
    throw_if_job_cancelled();
    std::optional<AuditRoute> route = route_that_spoils(*hatch.until);
    if (!route) continue;
    findings.push_back(
        {.kind = FindingKind::soft_lock,
         .places = {hatch.door.at},
         .subject = hatch.door.name,
         .problem = fmt::format("the agent can open {} too early, and then cannot get to a goal", hatch.door.name),
         .remedy = "add a way round it, or keep it shut until the player is done with it",
         .route = std::move(*route)});
  }
  return grouped_by_subject(std::move(findings));
}

}  // namespace underfoot
