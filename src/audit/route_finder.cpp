#include "audit/route_finder.hpp"

#include <algorithm>

#include "audit/lone_pieces.hpp"
#include "nav/nav_query.hpp"

namespace underfoot {
namespace {

/// The nearest ground is looked for in the tiles of so many of the nearest zones.
constexpr std::size_t zones_tried = 12;
/// A way out leads to ground of at least this area, on a straight line that is no steeper than 18°.
constexpr double way_out_m2 = 25;
constexpr double way_out_gradient = 0.32;
/// A long walk is found a few tiles at a time.
constexpr std::size_t tiles_in_a_walk = 6;

/// Where on the polygon the nearest ground to `point` may be.
std::vector<Vec3> spots_on(const Survey& survey, std::uint32_t poly, const Vec3& point, bool is_way_out) {
  const NavPolygon& own = survey.tile.mesh.polys[poly];
  const Vec3 middle = middle_of(own.polygon);
  const Vec3 edge = nearest_in_plan(own.polygon, own.floor, point);
  if (!is_way_out)
    return {survey.tile.on_floor(poly, glm::mix(edge, middle, 1e-3 / (glm::distance(edge, middle) + 1e-3)))};
  std::vector<Vec3> spots;
  for (const double share : {0.25, 0.5, 1.0, 1.5}) {
    const Vec3 at = survey.tile.on_floor(poly, nearest_in_plan(own.polygon, own.floor, glm::mix(edge, middle, share)));
    if (std::abs(at.y - point.y) <= way_out_gradient * plan_distance(at, point) && survey.is_on_terrain(at))
      spots.push_back(at);
  }
  return spots;
}

void add_point(AuditRoute& route, const Vec3& point) {
  if (glm::distance(route.points.back(), point) > 1e-4) route.points.push_back(point);
}

/// A link that carries the body is a stage of its own.
const std::vector<Vec3>& line_of(const Touch& touch) {
  return touch.way && !touch.is_carried() ? touch.way->line : touch.line;
}

AuditRoute::Leg& add_leg(AuditRoute& route, Move move, const std::string& name, std::span<const Vec3> line) {
  const std::size_t first = route.points.size() - 1;
  for (const Vec3& point : line.subspan(1)) add_point(route, point);
  return route.legs.emplace_back(AuditRoute::Leg{move, name, first, route.points.size() - 1});
}

}  // namespace

RouteFinder::RouteFinder(const Walk& walk)
    : tiles_(walk.tiles),
      agent_(walk.agent),
      stitcher_(walk.stitcher),
      graph_(walk.graph),
      itineraries_(walk.graph, walk.tiles.marks) {}

RouteFinder::Spot RouteFinder::nearest(const Vec3& point, const std::function<bool(std::uint32_t)>& counts,
                                       bool is_way_out) const {
  std::vector<std::pair<double, std::uint32_t>> zones;
  for (std::uint32_t zone = 0; zone < graph_.zones.size(); ++zone) {
    const Box& bounds = graph_.zones[zone].bounds;
    if (counts(zone)) zones.emplace_back(glm::distance(point, glm::clamp(point, bounds.min, bounds.max)), zone);
  }
  const auto tried = std::span(zones).first(std::min(zones.size(), zones_tried));
  std::ranges::partial_sort(zones, zones.begin() + std::ssize(tried));
  std::set<Cell> seen;
  Spot best;
  double least_m = infinity;
  for (const auto& [bound_m, zone] : tried) {
    const Cell& cell = graph_.zones[zone].cell;
    if (bound_m > least_m + 1 || !seen.insert(cell).second) continue;
    const std::shared_ptr<const SurveyedTile> tile = tiles_.at(cell);
    const Survey& survey = tile->surveys[agent_];
    for (std::uint32_t poly = 0; poly < survey.zone_of.size(); ++poly) {
      if (survey.zone_of[poly] == no_zone || !counts(stitcher_.first_of(cell) + survey.zone_of[poly])) continue;
      for (const Vec3& at : spots_on(survey, poly, point, is_way_out)) {
        if (glm::distance(at, point) >= least_m) continue;
        least_m = glm::distance(at, point);
        best = {stitcher_.first_of(cell) + survey.zone_of[poly], at};
      }
    }
  }
  return best;
}

std::optional<Vec3> RouteFinder::way_out_of(const Vec3& trap, const Verdict& verdict) const {
  const Cell cell = tiles_.level.grid.holding(flatten(trap));
  if (!tiles_.cells.contains(cell) || !tiles_.at(cell)->surveys[agent_].is_on_terrain(trap)) return std::nullopt;
  const auto is_safe = [&](std::uint32_t zone) {
    return verdict.reach[zone] == Reach::reached && verdict.leads_home[zone] &&
           graph_.zones[zone].area_m2 >= way_out_m2;
  };
  const Spot out = nearest(trap, is_safe, true);
  return out.zone != no_zone ? std::optional(out.at) : std::nullopt;
}

void RouteFinder::walk(const Vec3& to, const std::set<Cell>& cells, const ShutGates& shut, AuditRoute& route) {
  const Vec3 from = route.points.back();
  if (glm::distance(from, to) < 1e-3) return;
  std::map<Cell, std::shared_ptr<const SurveyedTile>> held;
  for (const Cell& cell : cells) held[cell] = tiles_.at(cell);
  const PlayerBody& body = tiles_.bodies[agent_];
  TiledNavMesh mesh({tiles_.level.grid, tiles_.level.bounds}, body.walker, [&](const Cell& cell) {
    const auto found = held.find(cell);
    return found != held.end() ? &found->second->surveys[agent_].tile : nullptr;
  });
  mesh.built.emplace();
  for (const Cell& cell : cells) mesh.built->include(tiles_.level.grid.bounds(cell));
  std::vector<Vec3> points =
      NavQuery(std::make_shared<const TiledNavMesh>(std::move(mesh)), shut).find(from, to).points;
  for (const auto& [cell, tile] : held) {
    const auto [known, is_new] = lone_pieces_.try_emplace(cell);
    const std::shared_ptr<const Heightfield>& ground = tile->surveys[agent_].tile.ground;
    if (is_new && ground) known->second = tiles_.lone_pieces(agent_, tiles_.level.grid.bounds(cell));
    if (ground) walk_round(known->second, body, *ground, points);
  }
  for (const Vec3& point : points) add_point(route, point);
  add_point(route, to);
}

AuditRoute RouteFinder::follow(std::span<const Stage> stages, const std::optional<Vec3>& end) {
  AuditRoute route{{itineraries_.start().line[0]}};
  ShutGates shut = tiles_.settings.shut;
  for (const Lock* lock : itineraries_.locks_at_start()) {
    if (!lock->is_deck) shut.insert(lock->gate);
  }
  std::set<Cell> cells{graph_.zones[itineraries_.start().zone].cell};
  for (const auto& [way, touch, opens, sets_off] : stages) {
    const Cell& next = graph_.zones[way != nullptr ? way->to : touch->zone].cell;
    const bool walks_on = way != nullptr && way->move == Move::walk;
    if (walks_on) cells.insert(next);
    if (walks_on && (cells.size() <= tiles_in_a_walk || is_in_lone_piece(way->line[0]))) continue;
    const std::vector<Vec3>& line = way != nullptr ? way->line : line_of(*touch);
    walk(line[0], cells, shut, route);
    cells = {next};
    if (way != nullptr) {
      cells.insert(graph_.zones[way->from].cell);
      if (!walks_on) add_leg(route, way->move, way->name, line);
      continue;
    }
    AuditRoute::Leg& leg = add_leg(route, Move::touch, tiles_.marks.all[touch->mark].name, line);
    cells.insert(graph_.zones[touch->last_zone()].cell);
    if (!touch->way && (touch != stages.back().touch || end)) add_point(route, touch->last_point());
    leg.last = route.points.size() - 1;
    for (const Lock* lock : opens) {
      shut.erase(lock->gate);
      if (std::ranges::count(leg.opens, lock->door.name) == 0) leg.opens.push_back(lock->door.name);
    }
  }
  if (end) walk(*end, cells, shut, route);
  return route;
}

bool RouteFinder::is_in_lone_piece(const Vec3& point) const {
  return !tiles_.lone_pieces(agent_, Rect::around(flatten(point), 2 * tiles_.bodies[agent_].walker.radius_m)).empty();
}

AuditRoute RouteFinder::to_mark(std::uint32_t mark) {
  const std::optional<std::vector<Stage>> stages = itineraries_.to({.mark = mark});
  return stages ? follow(*stages) : AuditRoute{};
}

AuditRoute RouteFinder::to_zone(std::uint32_t zone, const std::string& missed) {
  const std::optional<std::vector<Stage>> stages = itineraries_.to({zone}, missed);
  return stages ? follow(*stages, graph_.zones[zone].at) : AuditRoute{};
}

void RouteFinder::lead_to(Finding& finding, const Verdict& verdict) {
  if (finding.kind == FindingKind::trap) finding.way_out = way_out_of(finding.at(), verdict);
  const Spot end =
      nearest(finding.at(), [&](std::uint32_t zone) { return verdict.reach[zone] != Reach::cut_off; }, false);
  if (end.zone == no_zone) return;
  const auto stages = itineraries_.to({end.zone});
  if (stages) finding.route = follow(*stages, end.at);
}

}  // namespace underfoot
