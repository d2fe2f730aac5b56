// What the game tells a crowd between its steps.
#include "crowd/crowd.hpp"

#include <utility>

#include "geometry/plan.hpp"
#include "nav/slide.hpp"

namespace underfoot {
namespace {

constexpr double fastest_m_s = 1000;
/// A body that is further from its agent has left the navmesh, or been put somewhere else.
constexpr double longest_leash_m = 1.5;

void require_point(const std::string& place, const Vec3& point) {
  if (!(glm::length(point) < world_limit_m)) throw Error(place, "the point is not finite, or is outside the world", "");
}

glm::vec2 checked_velocity(const Vec2& velocity) {
  require_within("velocity", glm::length(velocity), {0, fastest_m_s});
  return velocity;
}

void carry(CrowdAgent& agent, const Transform& from, const Transform& to) {
  const Mat3 basis = to.basis * glm::transpose(from.basis);
  const auto moved = [&](const Vec3& point) { return basis * (point - from.origin) + to.origin; };
  agent.place.spot.at = moved(agent.at());
  agent.home = moved(agent.home);
  if (!agent.is_with_lift()) agent.end = moved(agent.end);
  for (Route::Corner& corner : agent.route.corners) corner.at = moved(corner.at);
  if (const Vec2 facing = flatten(basis * Vec3(agent.facing.x, 0, agent.facing.y)); length_squared(facing) > 0.01)
    agent.facing = glm::normalize(facing);
}

}  // namespace

void validate(const Gait& gait) {
  require_within("speed_m_s", gait.speed_m_s, {0, fastest_m_s});
  require_within("acceleration_m_s2", gait.acceleration_m_s2, {0.01, 1e6});
  require_within("turn_deg_s", gait.turn_deg_s, {1, 1e6});
  require_within("space_m", gait.space_m, {0, 100});
  require_within("stop_m", gait.stop_m, {0, 1e4});
}

CrowdGround& Crowd::ground_of(std::size_t profile) {
  require_at_most("agent", static_cast<double>(profile) + 1, most_profiles, "kinds of agent");
  while (grounds_.size() <= profile) grounds_.push_back({.profile = grounds_.size()});
  state_.planner.revisions.resize(std::max(state_.planner.revisions.size(), grounds_.size()));
  return grounds_[profile];
}

void Crowd::set_ground(std::size_t profile, const std::shared_ptr<const TiledNavMesh>& mesh, const ShutGates& shut) {
  CrowdGround& ground = ground_of(profile);
  if (ground.mesh == mesh && ground.shut == shut) return;
  // The next query takes over its memory, and the earlier tiles must outlive their agents' places.
  ground.query.reset();
  const CrowdGround earlier =
      std::exchange(ground, {mesh, shut, mesh ? std::make_shared<NavQuery>(mesh, shut) : nullptr, profile});
  for (const SharedField& field : state_.planner.fields) {
    if (field.profile != profile || field.revision != state_.planner.revisions[profile] || !field.field) continue;
    stale_fields_.push_front(field);
    stale_fields_.resize(std::min(stale_fields_.size(), 2 * Planner::most_fields));
  }
  ++state_.planner.revisions[profile];
  if (earlier.shut != shut || !mesh)
    std::erase_if(state_.planner.fields, [&](const SharedField& field) { return field.profile == profile; });
  for (CrowdAgent& agent : state_.agents) {
    if (agent.id == 0 || agent.profile != profile || agent.activity == Activity::on_link) continue;
    const NavTile* tile = agent.place.tile;
    if (tile == nullptr && earlier.mesh) continue;
    if (tile != nullptr && mesh && mesh->tile_at(tile->cell) == tile &&
        !tile->is_barred(agent.place.polygon().gates, shut))
      continue;
    const std::uint64_t key = tile != nullptr ? agent.place.polygon().platform : 0;
    if (earlier.platforms().contains(key) && ground.platforms().contains(key))
      carry(agent, earlier.platforms().at(key)->transform, ground.platforms().at(key)->transform);
    agent.place = ground.place_for(agent.at()).value_or(NavPlace{nullptr, agent.place.spot});
    if (tile == nullptr) agent.home = agent.at();
  }
}

void Crowd::set_bodies(std::vector<CrowdBody> bodies) {
  std::erase_if(bodies, [](const CrowdBody& body) {
    return !(glm::length(body.at) < world_limit_m && glm::length(body.velocity) <= fastest_m_s &&
             Range{0.01, 1000}.contains(body.radius_m) && Range{0, 1000}.contains(body.height_m));
  });
  bodies_ = std::move(bodies);
}

void Crowd::put(CrowdAgent& agent, const Vec3& at) {
  agent.place = ground_of(agent.profile).place_for(at).value_or(NavPlace{nullptr, {0, at}});
  agent.home = agent.at();
}

std::uint64_t Crowd::add(const Vec3& at, std::size_t profile, const Gait& gait) {
  require_point("at", at);
  validate(gait);
  ground_of(profile);
  if (free_slots_.empty()) {
    require_at_most("", static_cast<double>(state_.agents.size() + 1), most_agents, "agents in one crowd");
    free_slots_.push_back(static_cast<std::uint32_t>(state_.agents.size()));
    state_.agents.emplace_back();
  }
  std::ranges::pop_heap(free_slots_, std::greater<>());
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  CrowdAgent& agent = state_.agents[slot];
  agent = {++state_.births * most_agents + slot, static_cast<std::uint32_t>(profile), gait};
  put(agent, at);
  return agent.id;
}

void Crowd::remove(std::uint64_t id) {
  own(id) = {};
  free_slots_.push_back(static_cast<std::uint32_t>(slot_of(id)));
  std::ranges::push_heap(free_slots_, std::greater<>());
}

bool Crowd::has(std::uint64_t id) const {
  return id != 0 && slot_of(id) < state_.agents.size() && state_.agents[slot_of(id)].id == id;
}

const CrowdAgent& Crowd::agent(std::uint64_t id) const {
  if (!has(id)) throw Error("", "the crowd has no agent " + std::to_string(id), "give an id that add_agent gave");
  return state_.agents[slot_of(id)];
}

CrowdAgent& Crowd::own(std::uint64_t id) { return state_.agents[slot_of(agent(id).id)]; }

void Crowd::set_gait(std::uint64_t id, const Gait& gait) {
  validate(gait);
  own(id).gait = gait;
}

void Crowd::set_target(std::uint64_t id, const Vec3& target) {
  require_point("target", target);
  CrowdAgent& agent = own(id);
  agent.target = target;
  if (agent.activity == Activity::idle || agent.activity == Activity::steered) {
    agent.set_off(Activity::walking);
    // It may be there again by the end of the tick, and that is news.
    if (agent.earlier == Activity::arrived || agent.earlier == Activity::blocked) agent.earlier = Activity::idle;
  }
  if (agent.activity == Activity::on_link && agent.after_link == Activity::idle) agent.after_link = Activity::walking;
}

void Crowd::stop(std::uint64_t id) {
  CrowdAgent& agent = own(id);
  agent.after_link = Activity::idle;
  agent.wants_route = false;
  if (agent.activity != Activity::on_link && agent.activity != Activity::idle) agent.stand(Activity::idle);
}

void Crowd::steer(std::uint64_t id, const Vec2& wish, double left_m, const Vec3& end) {
  require_point("end", end);
  require_within("left_m", left_m, {0, 1e8});
  const glm::vec2 checked = checked_velocity(wish);
  CrowdAgent& agent = own(id);
  if (agent.activity != Activity::steered) {
    if (agent.activity == Activity::on_link) put(agent, agent.at());
    agent.stand(Activity::steered);
    agent.route = {};
    agent.wants_route = false;
    agent.left_m = agent.least_left_m = static_cast<float>(left_m);
  }
  if (end != agent.target) agent.least_left_m += static_cast<float>(left_m) - agent.left_m;
  agent.target = agent.route.aim = end;
  agent.wish = checked;
  agent.left_m = static_cast<float>(left_m);
  if (left_m == 0) agent.stand(Activity::arrived);
}

void Crowd::push(std::uint64_t id, const Vec2& velocity) {
  CrowdAgent& agent = own(id);
  agent.velocity = checked_velocity(Vec2(agent.velocity) + velocity);
  agent.is_knocked = true;
}

void Crowd::face(std::uint64_t id, const Vec2& direction) {
  if (Range{1e-9, 1e9}.contains(glm::length(direction))) own(id).facing = glm::normalize(direction);
}

void Crowd::teleport(std::uint64_t id, const Vec3& at) {
  require_point("at", at);
  CrowdAgent& agent = own(id);
  put(agent, at);
  agent.velocity = glm::vec2(0);
  const Activity doing = agent.activity == Activity::on_link ? agent.after_link : agent.activity;
  if (doing == Activity::idle) agent.stand(doing);
  if (doing != Activity::idle && doing != Activity::steered) agent.set_off(Activity::walking);
}

void Crowd::follow_body(std::uint64_t id, const Vec3& at) {
  require_point("at", at);
  CrowdAgent& agent = own(id);
  if (agent.activity == Activity::on_link) return;
  const CrowdGround& ground = grounds_[agent.profile];
  if (agent.place.tile != nullptr && plan_distance(agent.at(), at) < longest_leash_m)
    slide(*ground.mesh, ground.shut, agent.place, flatten(at - agent.at()));
  if (agent.place.tile == nullptr) agent.place.spot.at = at;
  if (glm::distance(agent.at(), at) < longest_leash_m) return;
  // A body in the air over its agent has only jumped.
  const std::optional<NavPlace> place = ground.mesh->stand(at, world_limit_m, ground.shut);
  if (place && glm::distance(place->spot.at, agent.at()) > longest_leash_m / 2) teleport(id, place->spot.at);
}

void Crowd::restore(CrowdState state) {
  for (const CrowdAgent& agent : state.agents) ground_of(agent.profile);
  for (SharedField& field : state.planner.fields) {
    ground_of(field.profile);
    field.field = nullptr;
    const auto take_if_same = [&](const SharedField& own) {
      if (!field.field && own.profile == field.profile && own.source == field.source && own.revision == field.revision)
        field.field = own.field;
    };
    std::ranges::for_each(state_.planner.fields, take_if_same);
    std::ranges::for_each(stale_fields_, take_if_same);
  }
  state_ = std::move(state);
  state_.planner.revisions.resize(std::max(state_.planner.revisions.size(), grounds_.size()));
  free_slots_.clear();
  events_.clear();
  for (std::uint32_t slot = 0; slot < state_.agents.size(); ++slot) {
    CrowdAgent& agent = state_.agents[slot];
    agent.place.tile = nullptr;
    if (agent.id == 0) free_slots_.push_back(slot);
    const CrowdGround& ground = grounds_[agent.profile];
    if (agent.id == 0 || agent.activity == Activity::on_link || !ground.mesh) continue;
    std::optional<NavPlace> place = ground.mesh->same_place(agent.place.spot);
    if (!place) place = ground.place_for(agent.at());
    agent.place = place.value_or(agent.place);
  }
}

}  // namespace underfoot
