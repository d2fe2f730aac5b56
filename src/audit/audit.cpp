#include "audit/audit.hpp"

#include <algorithm>
#include <set>

#include "audit/progression.hpp"
#include "audit/reached_ground.hpp"
#include "audit/route_finder.hpp"
#include "audit/soft_locks.hpp"
#include "audit/zone_map.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Holds the polygons, but no more of a floor that goes on for kilometres than is round the rest.
Rect extent_of(const Survey& survey, const MarkList& marks) {
  Rect extent = marks.tree.bounds();
  for (const NavPolygon& poly : survey.tile.mesh.polys) {
    const Rect plan = plan_of(bounds_of(poly.polygon));
    if (glm::length(plan.size()) < 1e4) extent.include(plan);
  }
  return extent.min.x > extent.max.x ? Rect::around({0, 0}, 1) : extent.grown(1 + glm::length(extent.size()) / 50);
}

class Auditor {
 public:
  Auditor(const TiledLevel& level, const Marks& marks, const AuditSettings& settings, Progress& progress)
      : level_(level),
        marks_(marks, settings.play),
        settings_(settings),
        progress_(progress),
        cache_(settings.cache ? settings.cache : std::make_shared<SurveyCache>()),
        tiles_(level, marks_, settings, *cache_, progress),
        stitchers_(settings.agents.size() * (marks.start ? 2 : 1), Stitcher(level.grid, tiles_.cells, settings.shut)) {
    for (const Ride& ride : settings.play.rides) {
      if (ride.link.from.min != ride.link.from.max) ridden_.insert(ride.link.name);
    }
  }

  void walk() {
    const CellBlock& cells = tiles_.cells;
    if (cells.count() > 1) progress_.begin("walking", cells.count());
    parallel_in_order(cells.count(), settings_.threads, [&](std::size_t index) {
      const std::shared_ptr<const SurveyedTile> tile = tiles_.at(cells[index]);
      if (cells.count() > 1) progress_.step();
      return [this, tile, cell = cells[index]] { add(cell, tile); };
    });
    for (std::size_t walk = 0; walk < stitchers_.size(); ++walk) {
      for (const Cell& cell : stitchers_[walk].missed()) stitchers_[walk].land(cell, tiles_.at(cell)->surveys[walk]);
    }
  }

  Audit finish() && {
    std::vector<ZoneGraph> graphs;
    std::vector<Verdict> verdicts;
    for (std::size_t agent = 0; agent < settings_.agents.size(); ++agent) {
      auto [graph, verdict] = judge_agent(agent);
      double& reached_m2 = made_.reached_m2.emplace_back();
      for (std::size_t zone = 0; zone < graph.zones.size(); ++zone)
        reached_m2 += verdict.reach[zone] == Reach::cut_off ? 0 : graph.zones[zone].area_m2;
      note_ridden(graph);
      if (start_touch(graph, marks_) != nullptr) add_routes(agent, graph, verdict);
      for (Finding& finding : verdict.findings)
        made_.findings.emplace_back(std::move(finding)).agent = name_of(settings_.agents[agent]);
      graphs.push_back(std::move(graph));
      verdicts.push_back(std::move(verdict));
    }
    for (const Fault& warning : of_tiles_) {
      if (!ridden_.contains(warning.place)) warn(warning);
    }
    std::ranges::stable_sort(made_.findings, {}, &Finding::kind);
    if (settings_.compares) {
      const Compared one{graphs[0], verdicts[0].reach, overlaps_[0]};
      const Compared other{graphs[1], verdicts[1].reach, overlaps_[1]};
      made_.comparison = {gains_of(one, other), gains_of(other, one)};
    }
    if (map_) made_.map = std::move(*map_).finish(verdicts[0].reach);
    made_.ground = ground_of(verdicts[0]);
    return std::move(made_);
  }

 private:
  void warn(const Fault& warning) {
    if (warned_.insert(warning.text()).second) made_.warnings.push_back(warning);
  }

  /// Those that take a body to a goal, or past a mark and safely down.
  void note_ridden(const ZoneGraph& graph) {
    std::vector<bool> is_touched(marks_.all.size());
    for (const Touch& touch : graph.touches) is_touched[touch.mark] = true;
    for (const Flyby& flyby : graph.flybys) {
      const Ride& ride = *marks_.rides[flyby.entrance];
      if (marks_.is_goal(flyby.mark) || (flyby.mark != flyby.entrance && is_touched[marks_.first_place() + ride.to]))
        ridden_.insert(ride.link.name);
    }
  }

  void add(const Cell& cell, const std::shared_ptr<const SurveyedTile>& tile) {
    std::ranges::copy(tile->warnings, std::back_inserter(of_tiles_));
    for (std::size_t walk = 0; walk < stitchers_.size(); ++walk)
      stitchers_[walk].add(cell, {tile, &tile->surveys[walk]});
    if (settings_.map_pixels > 0 && !map_)
      map_.emplace(level_.grid == TileGrid() ? extent_of(tile->surveys[0], marks_) : level_.bounds,
                   settings_.map_pixels);
    if (map_) map_->draw(tile->surveys[0], stitchers_[0].first_of(cell));
    for (const std::size_t side : {0, 1}) {
      for (Overlap overlap : tile->overlaps[side]) {
        overlap.zone += stitchers_[side].first_of(cell);
        if (overlap.other != no_zone) overlap.other += stitchers_[1 - side].first_of(cell);
        overlaps_[side].push_back(overlap);
      }
    }
  }

  std::pair<ZoneGraph, Verdict> judge_agent(std::size_t agent) {
    const AgentProfile& walker = tiles_.bodies[agent].walker;
    Progression sure = play_through(stitchers_[agent].take_graph(), marks_, true);
    Verdict verdict = judge({sure.graph, marks_, walker, settings_, level_.bounds, sure.is_locked_away});
    std::ranges::for_each(sure.warnings, std::bind_front(&Auditor::warn, this));
    std::ranges::move(grouped_by_subject(std::move(sure.findings)), std::back_inserter(verdict.findings));
    if (marks_.marks.start) {
      const Progression loose = play_through(stitchers_[settings_.agents.size() + agent].take_graph(), marks_, false);
      std::ranges::move(deciding_doubts({loose.graph, marks_, walker, settings_, level_.bounds, loose.is_locked_away}),
                        std::back_inserter(verdict.findings));
    }
    std::ranges::stable_sort(verdict.findings, {}, &Finding::kind);
    return {std::move(sure.graph), std::move(verdict)};
  }

  void add_routes(std::size_t agent, const ZoneGraph& graph, Verdict& verdict) {
    std::set<std::uint32_t> goals;
    for (const Touch& touch : graph.touches) {
      if (marks_.is_goal(touch.mark) && verdict.reach[touch.zone] != Reach::cut_off) goals.insert(touch.mark);
    }
    if (goals.empty() && verdict.findings.empty()) return;
    goals.erase(std::ranges::next(goals.begin(), routes_limit, goals.end()), goals.end());
    progress_.begin("finding routes", goals.size() + std::min(verdict.findings.size(), routes_limit));
    RouteFinder router({tiles_, agent, stitchers_[agent], graph});
    const std::size_t known_routes = made_.routes.size();
    for (const std::uint32_t goal : goals) {
      progress_.step();
      const std::string& name = marks_.all[goal].name;
      AuditRoute route = router.to_mark(goal);
      if (!route.points.empty()) {
        made_.routes.push_back({name, name_of(settings_.agents[agent]), std::move(route)});
      } else if (router.itineraries().has_given_up()) {
        warn({"", name,
              fmt::format("this goal needs over {} keys and buttons, so their order was not checked",
                          Itineraries::most_stops),
              "play it through to be sure"});
      } else {
        verdict.findings.push_back(unfinishable(graph, marks_, verdict, goal));
      }
    }
    for (Finding& finding : std::span(verdict.findings).first(std::min(verdict.findings.size(), routes_limit))) {
      progress_.step();
      router.lead_to(finding, verdict);
    }
    SoftLocks soft_locks({tiles_, agent, stitchers_[agent], graph}, router, *cache_, progress_);
    std::ranges::move(soft_locks.of_keys(), std::back_inserter(verdict.findings));
    if (made_.routes.size() > known_routes)
      std::ranges::move(soft_locks.of_hatches(), std::back_inserter(verdict.findings));
  }

  /// Of the tiles that are still kept.
  [[nodiscard]] std::shared_ptr<const ReachedGround> ground_of(Verdict& verdict) const {
    ReachedGround ground{level_.grid, {}, std::move(verdict.reach), std::move(verdict.leads_home), settings_.shut};
    for (std::size_t index = 0; index < tiles_.cells.count(); ++index) {
      const Cell cell = tiles_.cells[index];
      if (const std::shared_ptr<const SurveyedTile> tile = cache_->find(cell))
        ground.tiles[cell] = {{tile, tile->surveys.data()}, stitchers_[0].first_of(cell), tile->fingerprint};
    }
    return std::make_shared<const ReachedGround>(std::move(ground));
  }

  const TiledLevel& level_;
  MarkList marks_;
  const AuditSettings& settings_;
  Progress& progress_;
  std::shared_ptr<SurveyCache> cache_;
  TileSurveys tiles_;
  std::vector<Stitcher> stitchers_;
  std::array<std::vector<Overlap>, 2> overlaps_;
  std::optional<ZoneMap> map_;
  /// Pads and teleporters that a body takes, even if no path can. All of a map's count, as some are for its monsters.
  std::set<std::string> ridden_;
  std::set<std::string> warned_;
  Warnings of_tiles_;
  Audit made_;
};

}  // namespace

Audit audit(const TiledLevel& level, const Marks& marks, const AuditSettings& settings, Progress& progress) {
  if (settings.agents.empty() || (settings.compares && settings.agents.size() != 2))
    throw Error("agents", "an audit needs an agent, and a comparison two", "name them");
  const auto as_walked = [&](std::size_t index) {
    AgentProfile agent = PlayerBody(settings.agents[index]).profile;
    agent.name.clear();
    return agent;
  };
  if (settings.compares && as_walked(0) == as_walked(1))
    throw Error("", "the two agents move alike, since a body falls off any brink whatever its drop",
                "compare another radius, height, step, slope or jump");
  if (settings.compares && !marks.start)
    throw Error("", "there is no start to compare from", "mark one, or give --from");
  Auditor auditor(level, marks, settings, progress);
  auditor.walk();
  Audit made = std::move(auditor).finish();
  if (!marks.start) {
    add_findings(made,
                 {{FindingKind::no_start,
                   {Vec3(0)},
                   "start",
                   "there is no start, so traps and marks were not checked",
                   "mark where the player starts"}},
                 settings.agents[0]);
  }
  return made;
}

Audit transformed(const Audit& audit, const Transform& transform) {
  Audit made{audit.findings, audit.reached_m2, audit.comparison, {}, audit.warnings, audit.routes, audit.disproved};
  const auto move = [&](Vec3& point) { point = transform * point; };
  const auto move_route = [&](AuditRoute& route) {
    std::ranges::for_each(route.points, move);
    move(route.body_at);
  };
  std::ranges::for_each(made.routes, move_route, &GoalRoute::route);
  for (std::vector<Finding>* findings : {&made.findings, &made.disproved}) {
    for (Finding& finding : *findings) {
      std::ranges::for_each(finding.places, move);
      move_route(finding.route);
      if (finding.way_out) move(*finding.way_out);
    }
  }
  if (!made.comparison) return made;
  std::ranges::for_each(made.comparison->gained, move, &Change::at);
  std::ranges::for_each(made.comparison->lost, move, &Change::at);
  return made;
}

void add_findings(Audit& audit, std::vector<Finding> findings, const AgentProfile& agent) {
  for (Finding& finding : grouped_by_subject(std::move(findings)))
    audit.findings.emplace_back(std::move(finding)).agent = name_of(agent);
  std::ranges::stable_sort(audit.findings, {}, &Finding::kind);
}

}  // namespace underfoot
