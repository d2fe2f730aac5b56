#include "crowd/walking.hpp"

#include "crowd/planner.hpp"
#include "geometry/plan.hpp"
#include "nav/slide.hpp"

namespace underfoot {
namespace {

/// An agent that touches others who share its target goes on round them for as long as that brings it nearer.
constexpr float patience_s = 0.6F;
/// While there should be room nearer, which may be on their far side.
constexpr float patience_outside_s = 3;
constexpr float gathering_slack_m = 0.5F;
constexpr float least_progress_m = 0.1F;
/// Between two routes.
constexpr float least_rest_s = 0.15F;
constexpr float rest_after_a_change_s = 0.5F;
constexpr double furthest_drift_m = 2.5;
/// Others move it no faster than this, and add no more to its own speed in a tick.
constexpr float fastest_shove_m_s = 12;
constexpr float most_gained_m_s = 1.4F;
constexpr float stroll_m_s = 1.2F;
constexpr double at_home_m = 0.1;
/// One that has been knocked further from where it arrived takes a route back.
constexpr double far_from_home_m = 2.5;

glm::vec2 limited(const glm::vec2& vector, float most) {
  const float squared = glm::dot(vector, vector);
  return squared > most * most ? vector * (most / std::sqrt(squared)) : vector;
}

/// The velocity at which it can still stop after so far.
float speed_to_stop_in(float distance_m, const Gait& gait, const CrowdTick& tick) {
  return std::min(
      {gait.speed_m_s, std::sqrt(1.2F * gait.acceleration_m_s2 * distance_m), distance_m / tick.period_s()});
}

void note_progress(CrowdAgent& agent, const CrowdTick& tick) {
  const bool gains = agent.left_m < agent.least_left_m - least_progress_m;
  // The way round to the far side of others brings it no nearer.
  const bool goes_round = agent.round != 0 && glm::length(agent.velocity) > 0.25F * agent.gait.speed_m_s;
  agent.stalled_s = gains ? 0 : agent.stalled_s + (goes_round ? 0.25F : 1) * tick.period_s();
  if (gains) agent.least_left_m = agent.left_m;
}

bool has_target_moved(const CrowdAgent& agent) {
  return glm::distance(agent.target, agent.route.aim) > slack_at(glm::distance(agent.at(), agent.target));
}

void keep_place(CrowdAgent& agent, const Surroundings& around, const CrowdTick& tick, std::uint32_t revision) {
  const auto away_m = static_cast<float>(plan_distance(agent.home, agent.at()));
  if (agent.activity == Activity::arrived || agent.activity == Activity::blocked) {
    if (has_target_moved(agent) || away_m > far_from_home_m) {
      agent.set_off(Activity::walking);
      return;
    }
    if (agent.activity == Activity::blocked && agent.route_revision != revision &&
        tick.seconds_since(agent.routed_at) > 2 * rest_after_a_change_s)
      agent.wants_route = true;
    // The way has opened.
    if (!agent.route.corners.empty() &&
        glm::distance(agent.route.corners.back().at, agent.end) > far_from_home_m / 10) {
      agent.activity = Activity::walking;
      return;
    }
  }
  // One that has nowhere to be stays where it was knocked to.
  if (agent.is_knocked && agent.activity == Activity::idle) {
    agent.stand(Activity::idle);
    return;
  }
  const bool returns = away_m > (agent.wish == glm::vec2(0) ? at_home_m : at_home_m / 3) && !around.has_passer_by(0.7F);
  // It watches a target that it has had to stop short of.
  const glm::vec2 to_target(flatten(agent.target - agent.at()));
  if ((agent.activity == Activity::arrived || agent.activity == Activity::blocked) && glm::length(to_target) > 0.5F)
    turn_toward(agent, to_target, tick.period_s() / 2);
  agent.left_m = away_m;
  if (!returns) {
    agent.wish = glm::vec2(0);
    agent.stalled_s = 0;
    agent.least_left_m = away_m;
    return;
  }
  note_progress(agent, tick);
  agent.wish = glm::vec2(flatten(agent.home - agent.at())) *
               (std::min(stroll_m_s, speed_to_stop_in(away_m, agent.gait, tick)) / away_m);
  // One that had the target itself pushes its way back.
  if (agent.activity == Activity::arrived && agent.stalled_s > patience_s / 2 &&
      plan_distance(agent.home, agent.target) < agent.gait.stop_m + 2 * at_home_m && away_m > 2 * at_home_m &&
      !around.touches_fellow(std::nullopt)) {
    agent.set_off(Activity::walking);
    return;
  }
  if (agent.stalled_s > 1 || away_m > far_from_home_m) agent.stand(agent.activity);
}

void ask_for_route_if_lost(CrowdAgent& agent, const CrowdTick& tick, std::uint32_t revision) {
  const float rested_s = tick.seconds_since(agent.routed_at);
  if (agent.wants_route || rested_s < least_rest_s) return;
  const bool faces_wall = glm::dot(agent.wall, agent.wish) < -0.4F * glm::length(agent.wish);
  agent.wants_route = (agent.activity == Activity::walking && has_target_moved(agent)) || faces_wall ||
                      (rested_s > rest_after_a_change_s &&
                       (agent.route_revision != revision || agent.route.drift_of(agent.at()) > furthest_drift_m));
}

void walk(CrowdAgent& agent, const Surroundings& around, const CrowdTick& tick, std::uint32_t revision) {
  Route& route = agent.route;
  if (route.corners.empty()) {
    agent.wish = glm::vec2(0);
    agent.wants_route = agent.wants_route || tick.seconds_since(agent.routed_at) > rest_after_a_change_s;
    return;
  }
  route.follow(flatten(agent.at()), std::max(0.3F, 1.5F * agent.gait.speed_m_s * tick.period_s()));
  agent.nears_link = route.link_ahead() != nullptr;
  const Route::Corner& corner = route.corners[route.next];
  const glm::vec2 way(flatten(corner.at - agent.at()));
  const float distance_m = glm::length(way);
  agent.left_m = corner.left_m + distance_m;
  note_progress(agent, tick);
  const bool is_level = std::abs(corner.at.y - agent.at().y) < distance_m + 1;
  const auto short_m = route.is_partial ? static_cast<float>(plan_distance(route.corners.back().at, route.aim)) : 0;
  const float stop_m = std::max(agent.gait.stop_m - short_m, std::min(agent.gait.stop_m, 0.3F));
  const bool is_there = route.link == route.links.size() && agent.left_m <= std::max(stop_m, 0.02F) && is_level;
  const bool is_outside = agent.left_m > agent.gathering_m + gathering_slack_m;
  // Round a corner, those who are ahead of it may be no nearer in a straight line.
  const bool is_held =
      agent.stalled_s > (is_outside ? patience_outside_s : patience_s) &&
      around.touches_fellow(agent.stalled_s < 2 * patience_outside_s ? std::optional(route.corners.back().at)
                                                                     : std::nullopt);
  if (agent.activity == Activity::walking && (is_there || is_held) && !has_target_moved(agent)) {
    agent.end = route.corners.back().at;
    agent.stand(route.is_partial ? Activity::blocked : Activity::arrived);
    return;
  }
  const bool stops = route.link == route.links.size() || route.links[route.link].kind == LinkKind::lift;
  const float until_m =
      agent.left_m - (route.link < route.links.size() ? route.corners[route.links[route.link].first].left_m
                                                      : std::max(0.5F * stop_m, stop_m - 0.1F));
  const float speed_m_s = stops ? speed_to_stop_in(std::max(until_m, 0.F), agent.gait, tick) : agent.gait.speed_m_s;
  agent.wish = distance_m > 1e-4F ? way * (speed_m_s / distance_m) : glm::vec2(0);
  ask_for_route_if_lost(agent, tick, revision);
  const glm::vec2 aside = glm::vec2(-agent.wish.y, agent.wish.x) * static_cast<float>(agent.round);
  if (agent.round != 0 && is_outside && glm::dot(aside, agent.wall) >= 0) agent.wish = 0.4F * agent.wish + 0.7F * aside;
  if (!is_level && tick.seconds_since(agent.routed_at) > rest_after_a_change_s && distance_m < 0.5F)
    agent.wants_route = true;
}

}  // namespace

void decide(CrowdAgent& agent, const Surroundings& around, const CrowdTick& tick, std::uint32_t revision) {
  if (agent.is_standing()) {
    keep_place(agent, around, tick, revision);
  } else if (agent.activity != Activity::steered) {
    walk(agent, around, tick, revision);
  } else {
    note_progress(agent, tick);
    if (agent.stalled_s > patience_s && around.touches_fellow(agent.target)) agent.stand(Activity::arrived);
  }
  agent.veer = agent.is_standing() ? 0 : around.veer_after(tick.period_s());
  agent.chosen = agent.gait.speed_m_s > 0 ? around.choose_velocity() : glm::vec2(0);
}

void accelerate(CrowdAgent& agent, float delta_s) {
  // One that faces away from where it is going starts slowly.
  const float facing = glm::dot(agent.facing, agent.wish);
  const float squared = glm::dot(agent.wish, agent.wish);
  const bool turns = !agent.is_standing() && facing * std::abs(facing) < 0.1F * squared;
  const float share = turns ? std::max(0.76F + 0.75F * facing / std::sqrt(squared), 0.15F) : 1;
  const glm::vec2 wanted = agent.is_knocked ? glm::vec2(0) : agent.chosen * share;
  const glm::vec2 excess = agent.velocity - wanted;
  agent.velocity = wanted + (excess - limited(excess, agent.gait.acceleration_m_s2 * delta_s));
  if (agent.is_knocked && glm::dot(agent.velocity, agent.velocity) < 0.01F) {
    agent.is_knocked = false;
    if (agent.activity == Activity::idle) agent.home = agent.at();
  }
}

void turn_toward(CrowdAgent& agent, const glm::vec2& direction, float delta_s) {
  const float across = agent.facing.x * direction.y - agent.facing.y * direction.x;
  const float along = glm::dot(agent.facing, direction);
  if (std::abs(across) < 1e-3F * along || direction == glm::vec2(0)) return;
  // These are tangents of small angles. It eases in, so that dodging does not make it twitch.
  const float most = std::min(agent.gait.turn_deg_s * delta_s * (std::numbers::pi_v<float> / 180), 1.F);
  const float wanted = along > 0 ? std::abs(across) / along * std::min(10 * delta_s, 1.F) : most;
  const float tangent = std::copysign(std::min(wanted, most), across);
  agent.facing = glm::normalize(agent.facing + glm::vec2(-agent.facing.y, agent.facing.x) * tangent);
}

void move(CrowdAgent& agent, const glm::vec2& shift, const CrowdGround& ground, const CrowdTick& tick) {
  if (agent.velocity == glm::vec2(0) && shift == glm::vec2(0)) return;
  const Vec2 from = flatten(agent.at());
  const float top_speed_m_s = std::max(agent.gait.speed_m_s, glm::length(agent.velocity));
  const glm::vec2 motion = agent.velocity * tick.delta_s + limited(shift, fastest_shove_m_s * tick.delta_s);
  const glm::vec2 wall(slide(*ground.mesh, ground.shut, agent.place, Vec2(motion)));
  if (wall != glm::vec2(0)) {
    agent.wall = wall;
    agent.wall_age = 0;
  } else if (agent.wall != glm::vec2(0) && ++agent.wall_age > 2 * tick.period) {
    agent.wall = glm::vec2(0);
  }
  agent.walked_m +=
      static_cast<float>(glm::distance(flatten(agent.at()), from)) - (agent.walked_m >= 1024 ? 1024.F : 0.F);
  // A push takes speed away, but gives little, or the pushed would bounce.
  if (wall != glm::vec2(0) || shift != glm::vec2(0)) {
    const glm::vec2 moved = glm::vec2(flatten(agent.at()) - from) / tick.delta_s;
    agent.velocity = limited(moved, std::min(top_speed_m_s, glm::length(agent.velocity) + most_gained_m_s));
  }
  // It looks where it is going, and where it wants to go while it is held up or jostled.
  if (!agent.is_standing() && !agent.is_knocked)
    turn_toward(agent, limited(agent.velocity, agent.gait.speed_m_s) + 0.7F * agent.wish, tick.delta_s);
}

}  // namespace underfoot
