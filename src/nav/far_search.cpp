#include "nav/far_search.hpp"

#include "nav/modified_tiles.hpp"
#include "nav/query_pool.hpp"

namespace underfoot {
namespace {

/// What a flood gets to show that two near places are joined.
constexpr std::size_t near_flood_steps = 2000;
/// Going round shut gates and obstacles may add this share to a route.
constexpr double spare_share = 0.03;

std::shared_ptr<const TiledNavMesh> base_of(const std::shared_ptr<const TiledNavMesh>& mesh) {
  return mesh->modified ? mesh->modified->base() : mesh;
}

/// Sectors know no platforms. To a place that is shut in within its sector, only one there can lead.
bool may_platform_lead_to(const TiledNavMesh& mesh, const Vec3& point, bool is_shut_in) {
  if (!mesh.modified) return false;
  const Rect sector = bounds_of_sector(mesh.grid, sector_holding(mesh.grid.holding(flatten(point))));
  return is_shut_in ? mesh.modified->has_platform_in(sector) : mesh.modified->has_platforms();
}

}  // namespace

FarSearch::FarSearch(NavQuery& query)
    : query_(query),
      plain_(query.mesh().modified || !query.shut_.empty() ? own_.emplace(base_of(query.mesh_)) : query),
      sectors_(*query.mesh().sectors) {}

std::optional<NavPlace> FarSearch::place_of(std::uint32_t waypoint) const {
  const Sector::Waypoint& own = sectors_.waypoint(waypoint);
  const NavTile* tile = plain_.mesh().tile_at(own.tile);
  // A tile that was built for several agents at once is cut into other polygons.
  const std::optional<NavTile::Stand> stand = tile != nullptr ? tile->stand(own.at, 0.05, {}) : std::nullopt;
  return stand ? std::optional(NavPlace{tile, stand->spot}) : std::nullopt;
}

std::optional<SectorGraph::Ends> FarSearch::ends_at(const NavPlace& place, RoughSearch::Direction direction) {
  const Cell cell = sector_holding(place.tile->cell);
  RoughSearch& search = plain_.memory_->rough;
  if (!search.spread(plain_.graph(), {&place, 1}, direction, tiles_of(cell))) return std::nullopt;
  SectorGraph::Ends ends;
  for (const std::uint32_t number : sectors_.waypoints_in(cell)) {
    const std::optional<NavPlace> own = place_of(number);
    if (!own) return std::nullopt;
    if (const double cost = search.cost_at(*own); cost < infinity) ends.emplace_back(number, cost);
  }
  return ends;
}

std::optional<NavPlace> FarSearch::nearest_reached(const NavPlace& start, const Vec3& point) {
  std::vector<std::pair<double, Cell>> cells;
  cells.reserve(sectors_.cells().count());
  for (std::size_t index = 0; index < sectors_.cells().count(); ++index) {
    const Cell cell = sectors_.cells()[index];
    cells.emplace_back(bounds_of_sector(plain_.mesh().grid, cell).distance_to(flatten(point)), cell);
  }
  NavPlace best = start;
  std::vector<NavPlace> sources;
  std::ranges::make_heap(cells, std::greater<>());
  for (; !cells.empty() && cells.front().first < glm::distance(best.spot.at, point); cells.pop_back()) {
    std::ranges::pop_heap(cells, std::greater<>());
    const Cell& cell = cells.back().second;
    sources.assign(sector_holding(start.tile->cell) == cell ? 1 : 0, start);
    for (const std::uint32_t number : sectors_.waypoints_in(cell)) {
      if (!sectors_.is_reached(number, plain_.memory_->sectors)) continue;
      const std::optional<NavPlace> place = place_of(number);
      if (!place) return std::nullopt;
      sources.push_back(*place);
    }
    RoughSearch& search = plain_.memory_->rough;
    if (!search.spread(plain_.graph(), sources, RoughSearch::Direction::forward, tiles_of(cell))) return std::nullopt;
    best = plain_.nearest_among(search.reached(), point, best);
  }
  return best;
}

std::optional<Path> FarSearch::walk(const NavPlace& from, const std::optional<NavPlace>& to) {
  if (!to || !query_.is_near(from, *to, 4 * near_flood_steps)) return std::nullopt;
  Path path = query_.search(from, *to);
  return path.outcome == Path::Outcome::found ? std::optional(std::move(path)) : std::nullopt;
}

std::optional<Path> FarSearch::follow(const NavPlace& start, const NavPlace& end, double spare_m) {
  const TiledNavMesh& mesh = query_.mesh();
  const auto place_at = [&](const Vec3& point) { return mesh.stand(point, 0.05, query_.shut_); };
  Path path{.points = {start.spot.at}};
  // Where the path has come to, while it is off the route, and how much of the route it has left out since.
  std::optional<NavPlace> parted = start;
  double skipped_m = glm::distance(start.spot.at, sectors_.waypoint(route_[0]).at);
  const auto rejoin = [&](const std::optional<NavPlace>& place) {
    const std::optional<Path> round = parted ? walk(*parted, place) : std::nullopt;
    if (round) path.append(*round);
    spare_m -= round ? round->length_m - skipped_m : 0;
    parted.reset();
    return round && spare_m > 0;
  };
  bool is_on_route = false;
  for (std::size_t index = 1; index < route_.size(); ++index) {
    const Sector& sector = sectors_.sector_of(route_[index - 1]);
    const std::uint32_t way = sectors_.arc_between(route_[index - 1], route_[index]).way;
    const Path part = sector.path_of(way);
    const bool is_blocked = sector.is_barred(way, query_.shut_) || (mesh.modified && mesh.modified->touches(part));
    if (is_blocked && std::exchange(is_on_route, false)) {
      parted = place_at(part.points[0]);
      skipped_m = 0;
    }
    skipped_m += part.length_m;
    if (is_blocked) continue;
    skipped_m -= part.length_m;
    if (!std::exchange(is_on_route, true) && !rejoin(place_at(part.points[0]))) return std::nullopt;
    path.append(part);
  }
  if (is_on_route) {
    parted = place_at(path.points.back());
    skipped_m = 0;
  }
  skipped_m += glm::distance(sectors_.waypoint(route_.back()).at, end.spot.at);
  return rejoin(end) ? std::optional(std::move(path)) : std::nullopt;
}

std::optional<Path> FarSearch::find(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to) {
  using enum RoughSearch::Direction;
  const TiledNavMesh& mesh = query_.mesh();
  const double far_m = far_path_tiles * mesh.grid.size.x;
  const auto is_near = [&](const NavPlace& place) {
    return plan_distance(start.spot.at, place.spot.at) < far_m && query_.is_near(start, place, near_flood_steps);
  };
  if ((end && is_near(*end)) || mesh.is_unbuilt_at(to) || start.polygon().platform != 0) return std::nullopt;
  const std::optional<NavPlace> first = plain_.mesh().stand(start.spot.at, 0.05);
  const std::optional<SectorGraph::Ends> starts = first ? ends_at(*first, forward) : std::nullopt;
  if (!starts) return std::nullopt;
  SectorGraph::Scratch& scratch = plain_.memory_->sectors;
  sectors_.flood(*starts, scratch);

  std::optional<NavPlace> last = plain_.stand(plain_.mesh(), end ? end->spot.at : to);
  const bool is_in_sector = last && plain_.memory_->rough.cost_at(*last) < infinity;
  std::optional<SectorGraph::Ends> ends = last ? ends_at(*last, backward) : SectorGraph::Ends();
  if (!ends || is_in_sector) return std::nullopt;
  Path::Outcome outcome = Path::Outcome::found;
  if (std::ranges::none_of(*ends, [&](const auto& one) { return sectors_.is_reached(one.first, scratch); })) {
    if (may_platform_lead_to(mesh, to, ends->empty())) return std::nullopt;
    outcome = last ? Path::Outcome::not_connected : Path::Outcome::end_off_ground;
    last = nearest_reached(*first, last ? last->spot.at : to);
    ends = last ? ends_at(*last, backward) : std::nullopt;
    if (!ends) return std::nullopt;
  }
  const std::optional<NavPlace> goal = query_.locate(last.value().spot.at);
  // If something now stands on the nearest place, the next nearest may be anywhere.
  if (!goal || (outcome != Path::Outcome::found && glm::distance(goal->spot.at, last->spot.at) > 0.01))
    return std::nullopt;
  const double cost = sectors_.find(*starts, *ends, scratch, route_);
  // The stretches at the two ends may wind, and that is in the cost already.
  const double winding_m = 2 * Sector::side_tiles * mesh.grid.size.x;
  std::optional<Path> path = is_near(*goal) || cost < far_m * mesh.costs.low || route_.empty()
                                 ? walk(start, goal)
                                 : follow(start, *goal, spare_share * cost + winding_m);
  if (path) path->outcome = outcome;
  return path;
}

}  // namespace underfoot
