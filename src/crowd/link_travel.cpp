#include "crowd/link_travel.hpp"

#include <utility>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

constexpr double gravity_m_s2 = 9.8;
constexpr double climbing_share = 0.5;
/// A ferry may stray this far from its link.
constexpr double ferry_reach_m = 100;
/// A platform is at a landing if its deck is this near.
constexpr double dock_reach_m = 3;
/// Those who come to a lift wait as soon as they are held up this near it.
constexpr double queue_reach_m = 8;
constexpr float link_patience_s = 0.2F;

const NavTile* deck_of(const NavPlatform& platform, const CrowdGround& ground) {
  const bool has_deck =
      ground.profile < platform.tiles->size() && !(*platform.tiles)[ground.profile].mesh.polys.empty();
  return has_deck ? &(*platform.tiles)[ground.profile] : nullptr;
}

/// Infinite if it has no deck, or none at about the point's height.
double distance_to_deck(const NavPlatform& platform, const CrowdGround& ground, const Vec3& point, double rise_m) {
  const NavTile* deck = deck_of(platform, ground);
  if (deck == nullptr) return infinity;
  const Vec3 own = glm::transpose(platform.transform.basis) * (point - platform.transform.origin);
  double least_m = infinity;
  for (const NavPolygon& poly : deck->mesh.polys) {
    const Vec3 nearest = nearest_in_plan(poly.polygon, poly.floor, own);
    if (std::abs(nearest.y - own.y) <= rise_m) least_m = std::min(least_m, glm::distance(nearest, own));
  }
  return least_m;
}

Vec3 middle_of_deck(const NavPlatform& platform, const CrowdGround& ground) {
  const std::vector<NavPolygon>& polys = deck_of(platform, ground)->mesh.polys;
  const auto area_of = [](const NavPolygon& poly) { return area_vector(poly.polygon).y; };
  return platform.transform * middle_of(std::ranges::max_element(polys, {}, area_of)->polygon);
}

bool is_at(const NavPlatform& platform, const CrowdGround& ground, const Vec3& landing) {
  return distance_to_deck(platform, ground, landing, ground.mesh->agent.step_m) < dock_reach_m;
}

/// A lift that none may serve is taken like any other link.
bool may_serve(const NavPlatform& platform, const CrowdGround& ground, const Vec3& start, const Vec3& end) {
  const double rise_m = std::abs(end.y - start.y);
  const double stray_m = rise_m > plan_distance(start, end) ? 2 * dock_reach_m : ferry_reach_m;
  return distance_to_deck(platform, ground, (start + end) / 2.0, rise_m / 2 + dock_reach_m) <
         glm::distance(start, end) / 2 + stray_m;
}

bool can_walk(const CrowdGround& ground, const Vec3& from, const Vec3& to) {
  const Path path = ground.query->find(from, to, queue_reach_m);
  return path.outcome == Path::Outcome::found && std::ranges::count(path.links, LinkKind::lift, &Path::Leg::kind) == 0;
}

bool has_none_at(const Vec3& point, Disc::Kind kind, const CrowdGround& ground, const DiscGrid& grid,
                 std::span<const Disc> discs) {
  const auto own_m = static_cast<float>(ground.mesh->agent.radius_m);
  bool has_room = true;
  grid.for_each_near(flatten(point), own_m, [&](std::uint32_t index, const glm::vec2& offset, float radius_m) {
    has_room = has_room && (glm::length(offset) > own_m + radius_m || discs[index].kind != kind ||
                            std::abs(discs[index].foot_m - point.y) > ground.mesh->agent.height_m);
  });
  return has_room;
}

double speed_on(const CrowdAgent& agent) {
  const Route& route = agent.route;
  const Path::Leg& leg = route.links[route.link];
  const double walk_m_s = std::max(agent.gait.speed_m_s, 0.5F);
  if (leg.kind == LinkKind::ladder) return climbing_share * walk_m_s;
  if (leg.kind != LinkKind::jump && leg.kind != LinkKind::drop && leg.kind != LinkKind::jump_pad) return walk_m_s;
  // A body in flight is slowest at the top.
  double top_m = agent.at().y;
  for (std::size_t index = leg.first; index <= leg.last; ++index) top_m = std::max(top_m, route.corners[index].at.y);
  return std::sqrt(walk_m_s * walk_m_s + 2 * gravity_m_s2 * (top_m - agent.at().y));
}

}  // namespace

void begin_link(CrowdAgent& agent, const CrowdGround& ground, const DiscGrid& grid, std::span<const Disc> discs) {
  Route& route = agent.route;
  const Path::Leg& leg = *route.link_ahead();
  const Vec3& start = route.corners[leg.first].at;
  const Vec3& end = route.corners[leg.last].at;
  const double distance_m = plan_distance(agent.at(), start);
  if (distance_m > queue_reach_m || std::abs(agent.at().y - start.y) > distance_m + ground.mesh->agent.step_m) return;
  const bool is_there = distance_m < std::max(0.6 * ground.mesh->agent.radius_m, 0.05 * agent.gait.speed_m_s);
  const bool has_platform = leg.kind == LinkKind::lift && std::ranges::any_of(ground.platforms(), [&](const auto& one) {
                              return may_serve(*one.second, ground, start, end);
                            });
  if (has_platform && agent.activity == Activity::walking && (is_there || agent.stalled_s > 0.5F)) {
    agent.lift_entrance = start;
    agent.lift_exit = end;
    agent.lift_name = leg.name;
    agent.end = agent.target;
    agent.wants_route = false;
    agent.stand(Activity::waiting_for_lift);
    return;
  }
  // Two who press toward the start from its two sides would otherwise keep each other from it.
  const auto pushes_through = [&] {
    if (agent.stalled_s < link_patience_s || distance_m > 3 * (ground.mesh->agent.radius_m + agent.gait.space_m))
      return false;
    const std::optional<NavQuery::Hit> hit = ground.query->raycast(agent.at(), start);
    return hit && glm::distance(hit->point, start) < ground.mesh->agent.radius_m / 2 &&
           has_none_at(start, Disc::Kind::fixed, ground, grid, discs);
  };
  if (has_platform || !(is_there || pushes_through())) return;
  // A platform may have left since the route was found.
  const std::optional<NavPlace> landing = ground.mesh->stand(end, ground.mesh->agent.step_m, ground.shut);
  if (!landing || plan_distance(landing->spot.at, end) > ground.mesh->agent.radius_m / 2 + 0.02) {
    route.corners.clear();
    agent.wants_route = true;
    return;
  }
  // One who only stands there is pushed aside.
  if (leg.kind == LinkKind::teleporter && !has_none_at(end, Disc::Kind::walking, ground, grid, discs)) return;
  agent.after_link = std::exchange(agent.activity, Activity::on_link);
  agent.place.tile = nullptr;
  agent.wants_route = false;
  agent.wall = glm::vec2(0);
  if (is_there) ++route.next;
}

void travel(CrowdAgent& agent, const CrowdGround& ground, float delta_s) {
  Route& route = agent.route;
  const Path::Leg& leg = route.links[route.link];
  const Vec3 from = agent.at();
  Vec3& at = agent.place.spot.at;
  double stride_m = leg.kind == LinkKind::teleporter ? infinity : speed_on(agent) * delta_s;
  for (; route.next <= leg.last; ++route.next) {
    const double left_m = glm::distance(at, route.corners[route.next].at);
    at = stride_m >= left_m ? route.corners[route.next].at
                            : glm::mix(at, route.corners[route.next].at, stride_m / left_m);
    stride_m -= left_m;
    if (stride_m < 0) break;
  }
  if (leg.kind != LinkKind::teleporter) {
    agent.velocity = glm::vec2(flatten(at - from)) / delta_s;
    turn_toward(agent, glm::vec2(flatten(route.corners[leg.last].at - route.corners[leg.first].at)), delta_s);
  }
  if (route.next <= leg.last) return;
  // The link's end is the corner to head for, if another link begins there or the route ends.
  ++route.link;
  if (route.next == route.corners.size() ||
      (route.link < route.links.size() && route.links[route.link].first < route.next))
    --route.next;
  agent.place = ground.place_for(at).value_or(agent.place);
  agent.velocity *= std::min(1.F, agent.gait.speed_m_s / (glm::length(agent.velocity) + 1e-6F));
  agent.activity = agent.after_link;
  agent.stalled_s = 0;
  if (agent.activity != Activity::boarding) agent.home = at;
  if (agent.activity == Activity::idle) agent.stand(Activity::idle);
}

void mind_lift(CrowdAgent& agent, const CrowdGround& ground) {
  const auto own = ground.platforms().find(agent.lift);
  const bool is_aboard = own != ground.platforms().end() && agent.place.polygon().platform == agent.lift;
  if (is_aboard) {
    if (is_at(*own->second, ground, agent.lift_exit) && can_walk(ground, agent.at(), agent.lift_exit)) {
      agent.set_off(Activity::walking);
      return;
    }
    // Those behind push it on, until the deck is full.
    if (agent.activity != Activity::riding &&
        (agent.left_m < 0.3F || agent.stalled_s > 0.5F || !is_at(*own->second, ground, agent.lift_entrance))) {
      agent.wants_route = false;
      agent.stand(Activity::riding);
    }
    return;
  }
  const auto docked = std::ranges::find_if(ground.platforms(), [&](const auto& one) {
    return is_at(*one.second, ground, agent.lift_entrance) &&
           can_walk(ground, agent.at(), middle_of_deck(*one.second, ground));
  });
  if (docked == ground.platforms().end()) {
    agent.wants_route = false;
    if (agent.activity != Activity::waiting_for_lift) agent.stand(Activity::waiting_for_lift);
    // The target may have come to this side, or the lift have gone.
    if (ground.platforms().empty() || glm::distance(agent.target, agent.end) > dock_reach_m * 3)
      agent.set_off(Activity::walking);
    return;
  }
  if (agent.activity != Activity::boarding) agent.set_off(Activity::boarding);
  agent.lift = docked->first;
  agent.home = middle_of_deck(*docked->second, ground);
}

}  // namespace underfoot
