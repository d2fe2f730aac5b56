// A path comes from the index if that has one which nothing blocks now, a far one from the sectors, and any other
// from a search.
#include "nav/nav_query.hpp"

#include "nav/far_search.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/query_pool.hpp"
#include "nav/straight_walk.hpp"

namespace underfoot {
namespace {

constexpr double hill_share = 1.01;

/// What the flood gets after a search has given up at its longest way.
constexpr std::size_t last_flood_steps = 256;

/// To prove a far way the shortest, a search must look at ground in proportion to the square of its length. So on
/// large terrain it settles for one that is at most this many times as long.
constexpr double far_haste = 1.1;
constexpr double large_m2 = 2e6;

bool is_far(const TiledNavMesh& mesh, const NavPlace& start, const NavPlace& end) {
  const Vec2 size = mesh.built.value_or(mesh.bounds).size();
  return start.tile->ground && size.x * size.y > large_m2 &&
         plan_distance(start.spot.at, end.spot.at) > far_path_tiles * mesh.grid.size.x;
}

}  // namespace

NavQuery::NavQuery(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut)
    : mesh_(std::move(mesh)), shut_(std::move(shut)), memory_(mesh_->pool->take(mesh_)) {
  memory_->graph.use(*mesh_, shut_, memory_->mesh.lock() == mesh_);
  memory_->mesh = mesh_;
}

NavQuery::~NavQuery() {
  // A tile that could not be built may have left a polygon half joined.
  if (std::uncaught_exceptions() == 0 && !memory_->windows.is_large() && !memory_->costs.is_large())
    mesh_->pool->give_back(std::move(memory_));
}

std::size_t NavQuery::take_work() {
  return memory_->windows.take_work() + memory_->costs.take_work() + memory_->connectivity.take_work();
}

TileGraph& NavQuery::graph() { return memory_->graph; }

std::optional<NavPlace> NavQuery::stand(const TiledNavMesh& on, const Vec3& point) const {
  const bool is_start =
      std::ranges::any_of(on.starts, [&](const Vec3& start) { return glm::distance(start, point) < 0.05; });
  return on.stand(point, is_start ? world_limit_m : on.agent.height_m, shut_);
}

std::optional<NavPlace> NavQuery::under_obstacle(const Vec3& point) const {
  const std::optional<NavPlace> place = mesh_->modified ? stand(*mesh_->modified->base(), point) : std::nullopt;
  return place && mesh_->modified->is_in_obstacle(place->spot.at) ? place : std::nullopt;
}

std::optional<NavPlace> NavQuery::locate(const Vec3& point) {
  if (std::optional<NavPlace> place = stand(*mesh_, point)) return place;
  const std::optional<NavPlace> under = under_obstacle(point);
  if (!under) return std::nullopt;
  return nearest_place(
      under->spot.at, [&](const NavPlace& place) { return mesh_->modified->is_beside(place.spot.at, place.spot.at); },
      [](std::size_t tiles) { return tiles > 64; });
}

std::optional<bool> NavQuery::leads_to(const NavPlace& start, const NavPlace& place) {
  const PathIndex* index = mesh_->index.get();
  if (index != nullptr && !(mesh_->modified && mesh_->modified->has_platforms())) {
    if (index->zone_of(index->number_of(start)) != index->zone_of(index->number_of(place))) return false;
    if (index->is_two_way() && shut_.empty() && !mesh_->modified) return true;
  }
  const Connectivity::Answer answer = memory_->connectivity.leads_to(graph().number_of(place));
  return answer == Connectivity::Answer::unknown ? std::nullopt : std::optional(answer == Connectivity::Answer::yes);
}

bool NavQuery::is_near(const NavPlace& start, const NavPlace& end, std::size_t most_steps) {
  memory_->connectivity.begin(graph(), start, flatten(end.spot.at));
  return memory_->connectivity.leads_to(graph().number_of(end), most_steps) == Connectivity::Answer::yes;
}

Path::Outcome NavQuery::why_not(const std::optional<NavPlace>& end, const Vec3& to, bool is_sure) const {
  using enum Path::Outcome;
  if (end || under_obstacle(to)) return is_sure ? not_connected : not_built;
  return mesh_->is_unbuilt_at(to) ? not_built : end_off_ground;
}

NavQuery::Goal NavQuery::goal_for(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to) {
  memory_->connectivity.begin(graph(), start, flatten(to));
  const std::optional<bool> leads = end ? leads_to(start, *end) : false;
  if (leads.value_or(false)) return {end.value()};
  const std::optional<NavPlace> under = under_obstacle(to);
  const std::optional<NavPlace>& on_ground = under ? under : end;
  const Vec3& aim = on_ground ? on_ground->spot.at : to;
  bool is_sure = true;
  const NavPlace nearest = nearest_reachable(start, aim, is_sure);
  // To come up to an obstacle is to reach what is in it.
  if (under && mesh_->modified->is_beside(nearest.spot.at, under->spot.at)) return {nearest};
  const Rect nearer = Rect::around(flatten(aim), glm::distance(aim, nearest.spot.at)).clipped(mesh_->bounds);
  const bool is_all_built = !mesh_->built || nearer.empty() || nearer.clipped(*mesh_->built) == nearer;
  return {nearest, why_not(end, to, under ? is_sure : leads.has_value()), !is_sure || !is_all_built};
}

bool NavQuery::is_reachable(const Vec3& from, const Vec3& to) {
  const std::optional<NavPlace> start = locate(from);
  const std::optional<NavPlace> end = stand(*mesh_, to);
  if (!start) return false;
  if (under_obstacle(to)) return goal_for(*start, end, to).outcome == Path::Outcome::found;
  memory_->connectivity.begin(graph(), *start, flatten(to));
  return end && leads_to(*start, *end).value_or(false);
}

bool NavQuery::has_costs() const {
  return mesh_->costs.low < 1 || std::ranges::any_of(
                                     memory_->corridor,
                                     [&](const Passage& passage) {
                                       return mesh_->costs.high > 1 && passage.tile->mesh.polys[passage.poly].cost != 1;
                                     });
}

std::optional<Path> NavQuery::look_up(const NavPlace& start, const NavPlace& end) {
  Corridor& corridor = memory_->corridor;
  if (!mesh_->index || mesh_->costs.low < 1 || !mesh_->index->find(start, end, memory_->index, corridor) || has_costs())
    return std::nullopt;
  const auto is_barred = [&](const Passage& passage) {
    return passage.tile->is_barred(passage.tile->mesh.polys[passage.poly].gates, shut_) ||
           (passage.link != nullptr && (&passage - 1)->tile->is_barred(passage.link->gates, shut_));
  };
  if (!shut_.empty() && std::ranges::any_of(corridor, is_barred)) return std::nullopt;
  Path path = memory_->funnel.path_through(corridor, end.spot.at);
  if (mesh_->modified && mesh_->modified->may_change(path)) return std::nullopt;
  return path;
}

Path NavQuery::search_by_cost(const NavPlace& start, const NavPlace& end) {
  bool meets_unbuilt = false;
  Path path{Path::Outcome::not_connected};
  if (memory_->costs.find(graph(), start, end, is_far(*mesh_, start, end) ? far_haste : 1, memory_->corridor,
                          meets_unbuilt))
    path = memory_->funnel.path_through(memory_->corridor, end.spot.at);
  path.meets_unbuilt = meets_unbuilt;
  return path;
}

Path NavQuery::search(const NavPlace& start, const NavPlace& end) {
  if (mesh_->costs.low < 1 || is_far(*mesh_, start, end)) return search_by_cost(start, end);
  WindowSearch& windows = memory_->windows;
  WindowSearch::Goal goal{graph().number_of(end), end.spot.at};
  WindowSearch::Result result = windows.find(graph(), start, goal);
  // A tile that is not built has corners that its neighbours know nothing of.
  goal.turns_anywhere = !result.is_found && !result.is_too_wide;
  if (goal.turns_anywhere) result = windows.find(graph(), start, goal);
  if (result.is_found) windows.trace(memory_->corridor, end.spot.at);
  if (!result.is_found || has_costs()) return search_by_cost(start, end);
  Path path = memory_->funnel.path_along(memory_->corridor, end.spot.at);
  // A long stretch hides the hill that it crosses, so it can win over a shorter way that turns on the hill.
  goal.is_from_above = path.length_m > hill_share * result.length_m &&
                       result.length_m > 1.001 * glm::distance(start.spot.at, end.spot.at);
  if (goal.is_from_above && windows.find(graph(), start, goal).is_found) {
    windows.trace(memory_->corridor, end.spot.at);
    Path other = memory_->funnel.path_along(memory_->corridor, end.spot.at);
    if (other.length_m < path.length_m && !has_costs()) path = std::move(other);
  }
  path.meets_unbuilt = result.meets_unbuilt;
  return path;
}

Path NavQuery::search_within(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to,
                             double longest_m) {
  WindowSearch& windows = memory_->windows;
  const WindowSearch::Result result =
      windows.find(graph(), start, {end ? graph().number_of(*end) : no_poly, end ? end->spot.at : to, longest_m});
  if (result.is_too_wide && !result.is_found && end) {
    Path wide = find(start.spot.at, end->spot.at);
    if (wide.outcome == Path::Outcome::found && wide.length_m > longest_m) wide.outcome = Path::Outcome::too_long;
    return wide;
  }
  const NavPlace last = windows.nearest_reached();
  windows.trace(memory_->corridor, last.spot.at);
  Path path = has_costs() ? search_by_cost(start, last) : memory_->funnel.path_along(memory_->corridor, last.spot.at);
  path.meets_unbuilt = result.meets_unbuilt;
  const std::optional<NavPlace> under = under_obstacle(to);
  if (result.is_found || (under && mesh_->modified->is_beside(last.spot.at, under->spot.at))) return path;
  memory_->connectivity.begin(graph(), start, flatten(to));
  const bool is_sure =
      (!end && !under) || (!result.is_cut_short && !result.meets_unbuilt) ||
      (end && memory_->connectivity.leads_to(graph().number_of(*end), last_flood_steps) == Connectivity::Answer::no);
  path.outcome = is_sure || result.meets_unbuilt ? why_not(end, to, is_sure) : Path::Outcome::too_long;
  return path;
}

Path NavQuery::find(const Vec3& from, const Vec3& to, double detour_m) {
  using enum Path::Outcome;
  const std::optional<NavPlace> start = locate(from);
  const std::optional<NavPlace> end = stand(*mesh_, to);
  if (!start) {
    if (mesh_->is_unbuilt_at(from)) return {.outcome = not_built, .meets_unbuilt = true};
    return {why_not(end, to, true) == end_off_ground ? both_off_ground : start_off_ground};
  }
  if (!(glm::length(to) < 2 * world_limit_m)) return {end_off_ground};
  const double longest_m = glm::distance(from, to) + detour_m + 2 * stand_reach_m(mesh_->agent);
  std::optional<Path> known = end ? look_up(*start, *end) : std::nullopt;
  if (known && known->length_m <= longest_m) return std::move(*known);
  if (mesh_->sectors && detour_m == infinity) {
    if (std::optional<Path> far = FarSearch(*this).find(*start, end, to)) return std::move(*far);
  }
  Path path;
  if (detour_m < infinity) {
    // The side of an obstacle may be further than a point inside it.
    const std::optional<NavPlace> side = end ? end : locate(to);
    path = search_within(*start, end, to, longest_m + (side ? 2 * plan_distance(side->spot.at, to) : 0));
  } else {
    const Goal goal = goal_for(*start, end, to);
    known = goal.outcome != found ? look_up(*start, goal.place) : std::nullopt;
    path = known ? std::move(*known) : search(*start, goal.place);
    if (goal.outcome != found) path.outcome = goal.outcome;
    path.meets_unbuilt = path.meets_unbuilt || goal.meets_unbuilt;
  }
  path.meets_unbuilt = path.meets_unbuilt || path.outcome == not_built;
  return path;
}

std::optional<NavQuery::Hit> NavQuery::raycast(const Vec3& from, const Vec3& to) {
  const std::optional<NavPlace> start = locate(from);
  if (!start || !(glm::length(to) < 2 * world_limit_m)) return std::nullopt;
  const Vec3& first = start->spot.at;
  memory_->corridor.clear();
  const std::uint32_t last =
      StraightWalk(graph(), flatten(first), flatten(to)).from(graph().number_of(*start), no_poly, memory_->corridor);
  const TileGraph::Node& node = graph().nodes()[last];
  double share = 1;
  Vec3 normal(0);
  for_each_edge(node.polygon().polygon, [&](const Vec3& a, const Vec3& b) {
    if (plan_distance(a, b) < seam_m) return;
    const Plane side = Plane::through(a, glm::normalize(right_of(b - a)));
    const Range out{side.distance_to(first), side.distance_to(to)};
    if (out.high <= std::max(seam_m, out.low + epsilon_m) || out.low / (out.low - out.high) >= share) return;
    share = std::max(out.low / (out.low - out.high), 0.0);
    normal = -side.normal;
  });
  return Hit{share < 1, graph().place_on(last, glm::mix(first, to, share)).spot.at, normal};
}

}  // namespace underfoot
