#include "nav/tiled_nav_mesh.hpp"

#include "geometry/plan.hpp"
#include "nav/air.hpp"
#include "nav/ground_costs.hpp"
#include "nav/portals.hpp"
#include "nav/query_pool.hpp"
#include "nav/tile_split.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// An obstacle has whole tiles copied, and each cut costs a search a step.
constexpr double polygons_in_a_tile = 400;

TiledLevel level_for(const NavMesh& mesh) {
  TiledLevel level{.bounds = mesh.polys.empty() ? Rect::around({0, 0}, 1) : Rect()};
  for (const NavPolygon& poly : mesh.polys) level.bounds.include(plan_of(bounds_of(poly.polygon)));
  // Levels have their edges at round numbers, and so the grid has none there.
  level.bounds = level.bounds.grown(0.3719);
  const Vec2 size = level.bounds.size();
  const double count = std::ceil(static_cast<double>(mesh.polys.size() + 1) / polygons_in_a_tile);
  const double side_m = std::max({std::sqrt(size.x * size.y / count), std::max(size.x, size.y) / count, 8.0});
  level.grid = {level.bounds.min, Vec2(side_m)};
  const auto spans = std::make_shared<std::vector<LinkSpan>>();
  for (const Link& link : mesh.links) {
    if (link.kind <= LinkKind::jump) continue;
    const Rect from = Rect::around(flatten(link.from.at), seam_m);
    const Rect to = Rect::around(flatten(link.to.at), seam_m);
    spans->push_back({from, to, link.kind == LinkKind::teleporter});
    if (link.two_way) spans->push_back({to, from, link.kind == LinkKind::teleporter});
  }
  level.links = spans;
  return level;
}

}  // namespace

TiledNavMesh::TiledNavMesh(const TiledLevel& level, AgentProfile own_agent,
                           std::function<const NavTile*(const Cell&)> own_tile_at)
    : grid(level.grid),
      bounds(level.bounds),
      links(level.links),
      agent(std::move(own_agent)),
      tile_at(std::move(own_tile_at)),
      pool(std::make_shared<QueryPool>()) {
  for (const auto& [name, cost] : agent.costs) costs = {std::min(costs.low, cost), std::max(costs.high, cost)};
}

std::optional<NavPlace> TiledNavMesh::stand(const Vec3& point, double fall_m, const ShutGates& shut) const {
  if (!(glm::length(point) < 2 * world_limit_m)) return std::nullopt;
  std::optional<NavPlace> best;
  double least = infinity;
  const CellBlock cells = grid.covering(Rect::around(flatten(point), stand_reach_m(agent)));
  for (std::size_t number = 0; number < cells.count(); ++number) {
    const NavTile* tile = tile_at(cells[number]);
    const std::optional<NavTile::Stand> found =
        tile != nullptr ? tile->stand(point, fall_m, shut, is_clear) : std::nullopt;
    if (!found || found->misfit >= least) continue;
    least = found->misfit;
    best = {tile, found->spot};
  }
  return best;
}

std::optional<NavPlace> TiledNavMesh::same_place(const NavPoint& spot) const {
  const CellBlock cells = grid.covering(Rect::around(flatten(spot.at), seam_m));
  for (std::size_t number = 0; number < cells.count(); ++number) {
    const NavTile* tile = tile_at(cells[number]);
    if (tile == nullptr || spot.poly >= tile->mesh.polys.size()) continue;
    const NavPolygon& poly = tile->mesh.polys[spot.poly];
    if (glm::distance(tile->on_floor(spot.poly, nearest_in_plan(poly.polygon, poly.floor, spot.at)), spot.at) < 1e-6)
      return NavPlace{tile, spot};
  }
  return std::nullopt;
}

bool TiledNavMesh::is_unbuilt_at(const Vec3& point) const {
  return bounds.contains(flatten(point)) && std::isfinite(point.y) && tile_at(grid.holding(flatten(point))) == nullptr;
}

double TiledNavMesh::least_after_teleporter_m(const Vec3& point) const {
  double least_m = infinity;
  for (const LinkSpan& link : *links) {
    if (link.is_teleporter) least_m = std::min(least_m, link.to.distance_to(flatten(point)));
  }
  return least_m;
}

std::vector<const NavTile*> TiledNavMesh::tiles() const {
  std::vector<const NavTile*> all;
  const CellBlock cells = grid.covering(built.value());
  for (std::size_t number = 0; number < cells.count(); ++number) {
    if (const NavTile* tile = tile_at(cells[number])) all.push_back(tile);
  }
  return all;
}

TiledNavMesh in_tiles(const std::shared_ptr<const Navigation>& navigation, NavMesh mesh,
                      const decltype(AgentProfile::costs)& costs) {
  mesh.agent.costs = costs;
  const AgentProfile agent = mesh.agent;
  const TiledLevel level = level_for(mesh);
  NavTile whole{std::move(mesh)};
  mark_turns(whole.mesh.polys);
  for (const Gate& gate : navigation->gates) whole.gate_names.push_back(lower_case(gate.name));
  const CellBlock cells = level.grid.covering(level.bounds);
  const auto tiles = std::make_shared<std::vector<NavTile>>(cells.count());
  for (std::size_t number = 0; number < cells.count(); ++number)
    (*tiles)[number] = {.mesh = {agent}, .cell = cells[number]};
  Range range{1, 1};
  for (auto& [cell, tile] : cut_into_tiles(std::move(whole), level.grid)) {
    add_water_costs(tile, navigation->waters);
    for (const NavPolygon& poly : tile.mesh.polys)
      range = {std::min<double>(range.low, poly.cost), std::max<double>(range.high, poly.cost)};
    (*tiles)[cells.index_of(cell)] = std::move(tile);
  }
  TiledNavMesh tiled(level, agent, [tiles, cells](const Cell& cell) {
    return cells.contains(cell) ? &(*tiles)[cells.index_of(cell)] : nullptr;
  });
  tiled.built = level.bounds;
  tiled.costs = range;
  tiled.starts = navigation->starts;
  tiled.is_clear = [navigation, air = std::make_shared<const Air>(*navigation)](const Vec3& from, const Vec3& to) {
    return air->is_clear_beyond(from, to);
  };
  return tiled;
}

}  // namespace underfoot
