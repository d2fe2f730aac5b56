#include "crowd/planner.hpp"

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

// A step takes about a fifth of a microsecond.
constexpr double steps_a_second = 24'000;
constexpr double steps_a_second_for_an_agent = 12;
/// An agent that has no route stands and waits, so that work counts for less.
constexpr std::size_t haste_for_the_waiting = 8;
constexpr std::size_t steps_for_a_route = 20;
constexpr std::uint32_t field_steps_at_once = 100;

constexpr std::size_t fewest_for_a_field = 8;
constexpr double field_life_s = 5;
/// That of one whose ground has changed.
constexpr double stale_field_life_s = 1;

bool can_share(const CrowdAgent& agent, std::uint32_t profile, const Vec3& target) {
  return agent.activity == Activity::walking && agent.profile == profile &&
         (agent.target == target ||
          glm::distance(agent.target, target) < slack_at(glm::distance(agent.at(), agent.target)) / 2);
}

}  // namespace

SharedField* Planner::field_for(const CrowdAgent& agent, const CrowdGround& ground) {
  const auto found = std::ranges::find_if(fields, [&](const SharedField& field) {
    if (!can_share(agent, field.profile, field.target)) return false;
    if (agent.target == field.target) return true;
    // Near targets may be on the two sides of a wall.
    const std::optional<NavQuery::Hit> hit = ground.query->raycast(agent.target, field.target);
    return !hit || !hit->is_blocked || plan_distance(hit->point, field.source) < ground.mesh->agent.radius_m;
  });
  return found != fields.end() ? &*found : nullptr;
}

std::size_t Planner::give_route(CrowdAgent& agent, const std::function<bool()>& is_popular, const CrowdGround& ground,
                                std::uint64_t tick) {
  const auto take = [&](const Path& path, const Vec3& aim, std::uint32_t revision) {
    const float earlier_m = agent.route.corners.empty() ? 0 : agent.left_m;
    agent.route = Route::along(path, aim);
    agent.wants_route = false;
    agent.route_revision = revision;
    agent.routed_at = tick;
    // A new route is no progress, and no loss of it.
    agent.left_m = agent.route.corners.empty() ? 0 : agent.route.corners[0].left_m;
    agent.least_left_m += agent.left_m - earlier_m;
    return steps_for_a_route + path.points.size();
  };
  std::size_t work = 0;
  SharedField* shared = field_for(agent, ground);
  ground.query->take_work();
  // This one may be on the ledge that the others cannot climb.
  if (shared != nullptr && !(shared->is_partial && ground.query->is_reachable(agent.at(), agent.target))) {
    shared->used_at = tick;
    if (!shared->field) shared->field = std::make_shared<DistanceField>(ground.mesh, ground.shut, shared->source);
    if (std::optional<Path> path = shared->field->path_from(agent.at(), shared->steps)) {
      if (shared->is_partial) path->outcome = Path::Outcome::not_connected;
      return ground.query->take_work() + take(*path, shared->target, shared->revision);
    }
    const bool can_grow = shared->field->has_more_than(shared->steps);
    shared->steps += can_grow ? field_steps_at_once : 0;
    work = can_grow ? 2 * field_steps_at_once : 0;
    // With an index, a search takes less than a wait for the field.
    if (can_grow && !ground.mesh->index) return work;
  }
  const Vec3 aim = agent.activity == Activity::boarding ? agent.home : agent.target;
  const Path path = ground.query->find(agent.at(), aim);
  work += ground.query->take_work() + take(path, aim, revisions[agent.profile]);
  if (shared == nullptr && agent.activity == Activity::walking && !path.points.empty() && fields.size() < most_fields &&
      is_popular())
    fields.push_back({agent.profile, aim, path.points.back(), path.is_partial(), revisions[agent.profile], tick, tick});
  return work;
}

void Planner::plan(std::span<CrowdAgent> agents, std::span<const std::uint32_t> wanting,
                   std::span<const CrowdGround> grounds, std::uint64_t tick, double delta_s) {
  const auto seconds_since = [&](std::uint64_t then) { return static_cast<double>(tick - then) * delta_s; };
  std::erase_if(fields, [&](const SharedField& field) {
    return seconds_since(field.used_at) > (fields.size() == most_fields ? stale_field_life_s / 4 : field_life_s) ||
           (field.revision != revisions[field.profile] && seconds_since(field.begun_at) > stale_field_life_s);
  });
  const auto allowance = static_cast<std::int64_t>(
      (steps_a_second + steps_a_second_for_an_agent * static_cast<double>(agents.size())) * std::min(delta_s, 0.05));
  credit = std::min(credit + allowance, allowance);
  const std::size_t first = std::ranges::upper_bound(wanting, turn) - wanting.begin();
  for (std::size_t count = 0; count < wanting.size() && credit > 0; ++count) {
    turn = wanting[(first + count) % wanting.size()];
    CrowdAgent& agent = agents[turn];
    const auto is_popular = [&] {
      std::size_t sharers = 0;
      for (std::size_t later = count + 1; later < std::min(wanting.size(), count + 128); ++later)
        sharers += can_share(agents[wanting[(first + later) % wanting.size()]], agent.profile, agent.target) ? 1 : 0;
      return sharers + 1 >= fewest_for_a_field;
    };
    const std::size_t haste = agent.route.corners.empty() ? haste_for_the_waiting : 1;
    const std::size_t work = give_route(agent, is_popular, grounds[agent.profile], tick);
    credit -= static_cast<std::int64_t>(work / haste);
  }
}

}  // namespace underfoot
