// The questions that are about the ground round one point.
#include "base/hash.hpp"
#include "nav/nav_query.hpp"
#include "nav/query_pool.hpp"

namespace underfoot {
namespace {

/// Where tiles are built as they are asked for, ground that is this much further to the side is not looked at, though
/// it might be higher and so nearer to a point in the air.
constexpr double widest_look_m = 16;
constexpr std::size_t most_tiles = 1U << 18U;
constexpr std::size_t flood_steps_for_a_tile = 16;

NavPlace nearest_on(const NavTile& tile, std::uint32_t poly, const Vec3& point) {
  const NavPolygon& own = tile.mesh.polys[poly];
  const Vec3 over = own.is_draped ? point : point - own.floor.normal * own.floor.distance_to(point);
  Vec3 nearest = nearest_in_plan(own.polygon, own.floor, over);
  if (!own.is_draped && flatten(nearest) != flatten(over)) {
    for_each_edge(own.polygon, [&](const Vec3& from, const Vec3& to) {
      const double share = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
      if (glm::distance(glm::mix(from, to, share), point) < glm::distance(nearest, point))
        nearest = glm::mix(from, to, share);
    });
  }
  return {&tile, {poly, tile.on_floor(poly, nearest)}};
}

double distance_to(const Vec3& from, const Vec3& to, const Vec3& point) {
  return plan_distance(glm::mix(from, to, share_nearest(from, to, point)), point);
}

/// The part of it that is in a polygon of 32 sides just inside the circle.
void clip_to_circle(Polygon& polygon, const Vec3& centre, double radius_m) {
  if (std::ranges::all_of(polygon, [&](const Vec3& corner) { return plan_distance(corner, centre) < 0.99 * radius_m; }))
    return;
  for (int side = 0; side < 32 && !polygon.empty(); ++side) {
    const SinCos angle = sin_cos_deg(side * 11.25);
    const Vec3 normal(angle.cos, 0, angle.sin);
    clip(polygon, {normal, glm::dot(centre, normal) + 0.995 * radius_m});
  }
}

}  // namespace

std::optional<NavPlace> NavQuery::nearest_place(const Vec3& point, const Accepts& accepts,
                                                const std::function<bool(std::size_t)>& gives_up) {
  const Rect extent = mesh_->built.value_or(mesh_->bounds);
  if (extent.empty()) return std::nullopt;
  std::optional<NavPlace> best;
  double least_m = infinity;
  const double outside_m = extent.distance_to(flatten(point));
  Range ring_m{-1, outside_m + 0.25};
  for (bool is_last = false; !is_last;) {
    const Rect around = Rect::around(flatten(point), ring_m.high);
    const CellBlock cells = mesh_->grid.covering(around.clipped(extent));
    if (cells.count() > most_tiles || (gives_up && gives_up(cells.count()))) break;
    auto& candidates = memory_->candidates;
    candidates.clear();
    for (std::size_t index = 0; index < cells.count(); ++index) {
      if (mesh_->grid.bounds(cells[index]).distance_to(flatten(point)) > ring_m.high) continue;
      const NavTile* tile = mesh_->tile_at(cells[index]);
      if (tile == nullptr) continue;
      tile->tree.for_each_touching(
          stretched(Box{point, point}.grown(ring_m.high), least_m, least_m), [&](std::uint32_t poly) {
            const NavPlace place = nearest_on(*tile, poly, point);
            const double distance_m = glm::distance(place.spot.at, point);
            if (distance_m < least_m && plan_distance(place.spot.at, point) > ring_m.low &&
                plan_distance(place.spot.at, point) <= ring_m.high && !tile->is_barred(place.polygon().gates, shut_))
              candidates.emplace_back(distance_m, place);
          });
    }
    std::ranges::stable_sort(candidates, {}, &std::pair<double, NavPlace>::first);
    const auto found = std::ranges::find_if(candidates, accepts, &std::pair<double, NavPlace>::second);
    if (found != candidates.end()) std::tie(least_m, best) = *found;
    const double enough_m =
        best && !mesh_->built ? std::min(least_m, plan_distance(best->spot.at, point) + widest_look_m) : least_m;
    is_last = ring_m.high >= std::min(enough_m, outside_m + glm::length(extent.size()));
    ring_m = {ring_m.high, std::min(outside_m + (ring_m.high - outside_m) * 3, enough_m)};
  }
  return best;
}

std::optional<Vec3> NavQuery::nearest(const Vec3& point) {
  if (!(glm::length(point) < 2 * world_limit_m)) return std::nullopt;
  const std::optional<NavPlace> place = nearest_place(point, [](const NavPlace& /*place*/) { return true; });
  return place ? std::optional(place->spot.at) : std::nullopt;
}

std::optional<NavPlace> NavQuery::nearest_within(const Vec3& point, double most_m) {
  const std::size_t most = mesh_->grid.covering(Rect::around(flatten(point), 3 * most_m)).count();
  return nearest_place(
      point, [&](const NavPlace& place) { return glm::distance(place.spot.at, point) <= most_m; },
      [&](std::size_t tiles) { return tiles > most; });
}

NavPlace NavQuery::nearest_reachable(const NavPlace& start, const Vec3& point, bool& is_sure) {
  Connectivity& connectivity = memory_->connectivity;
  // A start that is shut in has sooner been flooded than all the ground round a far point has been tried.
  bool is_flooded = false;
  const std::optional<NavPlace> found = nearest_place(
      point,
      [&](const NavPlace& place) {
        const std::optional<bool> leads = leads_to(start, place);
        is_sure = is_sure && leads;
        return leads.value_or(false);
      },
      [&](std::size_t tiles) { return is_flooded = connectivity.spread(tiles * flood_steps_for_a_tile); });
  if (found && !is_flooded) return *found;
  is_sure = !connectivity.meets_unbuilt();
  return nearest_among(connectivity.reached(), point, start);
}

NavPlace NavQuery::nearest_among(std::span<const std::uint32_t> numbers, const Vec3& point, NavPlace best) {
  for (const std::uint32_t number : numbers) {
    const NavPlace place = nearest_on(*graph().nodes()[number].tile, graph().nodes()[number].poly, point);
    if (glm::distance(place.spot.at, point) < glm::distance(best.spot.at, point)) best = place;
  }
  return best;
}

void NavQuery::flood(const NavPlace& centre, bool takes_links, const std::function<double(std::uint32_t)>& visit) {
  std::vector<std::uint32_t>& flooded = memory_->flooded;
  std::vector<bool>& is_flooded = memory_->is_flooded;
  const auto add = [&](std::uint32_t number) {
    is_flooded.resize(std::max(is_flooded.size(), graph().nodes().size()));
    if (number == no_poly || is_flooded[number] || graph().is_barred(number)) return;
    is_flooded[number] = true;
    flooded.push_back(number);
  };
  flooded.clear();
  add(graph().number_of(centre));
  for (std::size_t next = 0; next < flooded.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const TileGraph::Node& node = graph().joined(flooded[next]);
    const double reach_m = visit(flooded[next]);
    for (const TileGraph::Edge& edge : graph().edges_of(node)) {
      if (distance_to(edge.at(0), edge.at(1), centre.spot.at) < reach_m) add(edge.beyond);
    }
    for (std::uint32_t number = node.first_jump; takes_links && number < node.last_jump; ++number) {
      const TileGraph::Jump& jump = graph().jumps()[number];
      const double aside_m =
          std::max(plan_distance(jump.link->from.at, centre.spot.at), plan_distance(jump.end, centre.spot.at));
      if (aside_m < reach_m && !graph().is_barred(jump)) add(jump.to);
    }
  }
  for (const std::uint32_t number : flooded) is_flooded[number] = false;
}

std::optional<Vec3> NavQuery::random_point(const Vec3& centre, double radius_m, std::uint64_t seed) {
  const std::optional<NavPlace> start = locate(centre);
  if (!start) return std::nullopt;
  Vec3 chosen = start->spot.at;
  double total_m2 = 0;
  Polygon inside;
  flood(*start, true, [&](std::uint32_t number) {
    inside = graph().nodes()[number].polygon().polygon;
    clip_to_circle(inside, start->spot.at, radius_m);
    for (std::size_t last = 2; last < inside.size(); ++last) {
      const std::array sides{inside[last - 1] - inside[0], inside[last] - inside[0]};
      const double area_m2 = std::abs(turn(flatten(sides[0]), flatten(sides[1]))) / 2;
      total_m2 += area_m2;
      seed = hash(seed, 0);
      if (unit(seed) * total_m2 >= area_m2) continue;
      Vec2 shares(unit(hash(seed, 1)), unit(hash(seed, 2)));
      if (shares.x + shares.y > 1) shares = 1.0 - shares;
      chosen = graph().place_on(number, inside[0] + sides[0] * shares.x + sides[1] * shares.y).spot.at;
    }
    return radius_m;
  });
  return chosen;
}

std::optional<double> NavQuery::wall_distance(const Vec3& point, double most_m) {
  const std::optional<NavPlace> start = locate(point);
  if (!start) return std::nullopt;
  flood(*start, false, [&](std::uint32_t number) {
    memory_->borders.clear();
    graph().add_borders(number, memory_->borders);
    for (const Border& border : memory_->borders)
      most_m = std::min(most_m, distance_to(border.from, border.to, start->spot.at));
    return most_m;
  });
  return most_m;
}

}  // namespace underfoot
