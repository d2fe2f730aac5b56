// One tick of a crowd. Agents see each other only as the discs that were filled before any moved, so their order and
// their threads make no difference.
#include <hwy/cache_control.h>

#include <map>
#include <utility>

#include "crowd/crowd.hpp"
#include "crowd/link_travel.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// The longest that an agent goes without making up its mind.
constexpr double decision_s = 0.09;
/// One that is held up loses this much of its right of way in a second, so those who are moving keep moving.
constexpr float rank_lost_m_s = 2;
constexpr std::size_t agents_in_a_batch = 256;
/// In decisions. Each needs a search.
constexpr std::uint32_t rare_period = 4;
/// Agents that stand round a target cover about this share of the ground.
constexpr double packing = 0.8;

void prefetch(const CrowdAgent& agent, std::size_t lines) {
  for (std::size_t line = 0; line < lines; ++line) hwy::Prefetch(reinterpret_cast<const char*>(&agent) + 64 * line);
}

/// Ten thousand agents do not fit the processor's nearer caches. Each stage asks for what the one before has led to.
void prefetch(std::span<const CrowdAgent> agents, std::uint32_t index, std::size_t end, std::span<const Disc> discs,
              const CrowdTick& tick) {
  constexpr std::uint32_t stage = 3;
  if (index + 3 * stage >= end) return;
  prefetch(agents[index + 3 * stage], tick.is_turn_of(index + 3 * stage) ? 6 : 3);
  const CrowdAgent& later = agents[index + 2 * stage];
  if (later.place.tile != nullptr) hwy::Prefetch(&later.place.polygon());
  const CrowdAgent& next = agents[index + stage];
  if (next.place.tile != nullptr) hwy::Prefetch(next.place.polygon().polygon.data());
  const bool decides = tick.is_turn_of(index + stage);
  if (decides && !next.route.corners.empty()) hwy::Prefetch(&next.route.corners[next.route.next]);
  for (std::size_t place = 0; place < (decides ? next.neighbour_count : next.contact_count); ++place)
    hwy::Prefetch(&discs[std::min<std::size_t>(next.neighbours[place], discs.size() - 1)]);
}

void measure_gatherings(std::span<CrowdAgent> agents, std::span<const Disc> discs) {
  struct Gathering {
    /// Of the agents' radii, and of their offsets from their targets by those.
    double squares_m2 = 0;
    Vec2 lean{0};
  };
  std::map<Cell, Gathering> gatherings;
  const auto cell_of = [](const CrowdAgent& agent) { return Cell::holding(flatten(agent.target), 1); };
  for (std::size_t index = 0; index < agents.size(); ++index) {
    const CrowdAgent& agent = agents[index];
    if (agent.activity != Activity::arrived && agent.activity != Activity::blocked) continue;
    Gathering& own = gatherings[cell_of(agent)];
    const double square_m2 = discs[index].radius_m * discs[index].radius_m;
    own.squares_m2 += square_m2;
    own.lean += flatten(agent.at() - agent.end) * square_m2;
  }
  for (CrowdAgent& agent : agents) {
    const auto own = agent.activity == Activity::walking ? gatherings.find(cell_of(agent)) : gatherings.end();
    agent.round = 0;
    agent.gathering_m = own != gatherings.end() ? static_cast<float>(std::sqrt(own->second.squares_m2 / packing)) : 0;
    if (agent.gathering_m == 0 || agent.route.corners.empty() || !agent.route.is_last()) continue;
    // Those who all come from one side would otherwise stand in a tail.
    const Vec2 lean = own->second.lean / own->second.squares_m2;
    const Vec2 out = glm::normalize(flatten(agent.at() - agent.route.corners.back().at) + Vec2(1e-9));
    if (glm::dot(lean, out) > -0.5 * glm::length(lean) && glm::length(lean) > 0.1 * agent.gathering_m &&
        agent.left_m < agent.gathering_m + 2 * glm::length(lean) + 2.5)
      agent.round = turn(out, lean) > 0 ? -1 : 1;
  }
}

}  // namespace

void Crowd::fill_discs(float delta_s) {
  discs_.resize(state_.agents.size() + bodies_.size());
  needs_finish_.resize(state_.agents.size());
  wanting_.clear();
  auto disc = discs_.begin();
  for (CrowdAgent& agent : state_.agents) {
    const auto index = static_cast<std::uint32_t>(disc - discs_.begin());
    if (index + 12 < state_.agents.size()) prefetch(state_.agents[index + 12], 3);
    if (agent.wants_route && agent.place.tile != nullptr) wanting_.push_back(index);
    const bool is_on_link = agent.activity == Activity::on_link;
    const TiledNavMesh* mesh = agent.id != 0 ? grounds_[agent.profile].mesh.get() : nullptr;
    if (mesh == nullptr || (agent.place.tile == nullptr && !is_on_link)) {
      *disc++ = {};
      continue;
    }
    if (!is_on_link) accelerate(agent, delta_s);
    const Disc::Kind on_foot = agent.is_standing() ? Disc::Kind::standing : Disc::Kind::walking;
    const float wish_m_s = glm::length(agent.wish);
    *disc++ = {.at = flatten(agent.at()) + Vec2(agent.velocity * delta_s),
               .foot_m = static_cast<float>(agent.at().y),
               .top_m = static_cast<float>(agent.at().y + mesh->agent.height_m),
               .radius_m = static_cast<float>(mesh->agent.radius_m) + agent.gait.space_m,
               .velocity = agent.velocity,
               .heading = wish_m_s > 0 ? agent.wish / wish_m_s : glm::vec2(0),
               .rank = agent.is_standing() ? wish_m_s : agent.left_m + rank_lost_m_s * agent.stalled_s,
               .to_target = flatten(agent.target - agent.at()),
               .veer = agent.veer,
               .priority = agent.is_knocked ? std::numeric_limits<std::int16_t>::max() : agent.gait.priority,
               .kind = is_on_link ? Disc::Kind::fixed : on_foot,
               .has_target = agent.activity != Activity::idle && !is_on_link};
  }
  for (const CrowdBody& body : bodies_) {
    *disc++ = {.at = flatten(body.at) + body.velocity * double{delta_s},
               .foot_m = static_cast<float>(body.at.y),
               .top_m = static_cast<float>(body.at.y + body.height_m),
               .radius_m = static_cast<float>(body.radius_m),
               .velocity = body.velocity,
               .kind = Disc::Kind::fixed,
               .has_target = true};
  }
  grid_.fill(discs_);
}

void Crowd::step_agent(std::uint32_t index, const CrowdTick& tick) {
  CrowdAgent& agent = state_.agents[index];
  if (agent.place.tile == nullptr) return;
  const Surroundings around(discs_, agent, index);
  if (tick.is_turn_of(index)) {
    grid_.find_neighbours(index, tick.period_s(), agent);
    decide(agent, around, tick, state_.planner.revisions[agent.profile]);
  }
  move(agent, around.make_room(), grounds_[agent.profile], tick);
}

void Crowd::finish_agent(std::uint32_t index, const CrowdTick& tick) {
  CrowdAgent& agent = state_.agents[index];
  const CrowdGround& ground = grounds_[agent.profile];
  const auto is_rare_turn = [&] { return (tick.number + index) % (std::uint64_t{rare_period} * tick.period) == 0; };
  if (!ground.mesh) return;
  if (agent.activity == Activity::on_link) {
    travel(agent, ground, tick.delta_s);
    return;
  }
  if (agent.place.tile == nullptr) {
    if (is_rare_turn()) put(agent, agent.at());
    return;
  }
  if (agent.is_with_lift() && is_rare_turn()) mind_lift(agent, ground);
  const bool has_route = agent.activity == Activity::walking || agent.activity == Activity::boarding;
  if (agent.nears_link && has_route && !agent.route.corners.empty() && agent.route.link_ahead() != nullptr)
    begin_link(agent, ground, grid_, discs_);
}

void Crowd::report(const CrowdAgent& agent, Activity earlier) {
  using enum CrowdEvent::Kind;
  const auto add_link = [&](CrowdEvent::Kind kind, std::size_t link) {
    // A teleport may have taken it off the link.
    if (link >= agent.route.links.size() || agent.route.corners.empty()) {
      events_.push_back({kind, agent.id});
      return;
    }
    const Path::Leg& leg = agent.route.links[link];
    events_.push_back(
        {kind, agent.id, leg.kind, leg.name, agent.route.corners[leg.first].at, agent.route.corners[leg.last].at});
  };
  const auto is_with_lift = [](Activity one) { return one >= Activity::waiting_for_lift && one <= Activity::riding; };
  const bool has_lift = is_with_lift(agent.activity == Activity::on_link ? agent.after_link : agent.activity);
  const bool had_lift = is_with_lift(earlier == Activity::on_link ? agent.after_link : earlier);
  if (has_lift != had_lift) {
    events_.push_back({has_lift ? link_started : link_ended, agent.id, LinkKind::lift, agent.lift_name,
                       agent.lift_entrance, agent.lift_exit});
  }
  if (earlier == Activity::on_link && !had_lift) add_link(link_ended, agent.route.link - 1);
  if (agent.activity == Activity::on_link && !has_lift) add_link(link_started, agent.route.link);
  if (agent.activity == Activity::arrived) events_.push_back({arrived, agent.id});
  if (agent.activity == Activity::blocked) events_.push_back({blocked, agent.id});
}

void Crowd::step(double delta_s, unsigned threads) {
  require_within("delta", delta_s, {0, 10});
  events_.clear();
  if (delta_s < 1e-5) return;
  const CrowdTick tick{++state_.tick, static_cast<float>(delta_s),
                       std::bit_floor(static_cast<std::uint32_t>(std::clamp(decision_s / delta_s, 1.0, 64.0)))};
  std::vector<CrowdAgent>& agents = state_.agents;
  fill_discs(tick.delta_s);
  state_.planner.plan(agents, wanting_, grounds_, tick.number, delta_s);
  if (tick.number % (std::uint64_t{rare_period} * tick.period) == 0) measure_gatherings(agents, discs_);
  parallel_for((agents.size() + agents_in_a_batch - 1) / agents_in_a_batch, threads, [&](std::size_t batch) {
    for (std::size_t index = batch * agents_in_a_batch;
         index < std::min((batch + 1) * agents_in_a_batch, agents.size()); ++index) {
      prefetch(agents, static_cast<std::uint32_t>(index), std::min((batch + 1) * agents_in_a_batch, agents.size()),
               discs_, tick);
      step_agent(static_cast<std::uint32_t>(index), tick);
      const CrowdAgent& agent = agents[index];
      needs_finish_[index] = static_cast<char>(agent.id != 0 && (agent.activity != agent.earlier || agent.nears_link ||
                                                                 agent.place.tile == nullptr || agent.is_with_lift()));
    }
  });
  for (std::uint32_t index = 0; index < agents.size(); ++index) {
    if (needs_finish_[index] == 0) continue;
    CrowdAgent& agent = agents[index];
    finish_agent(index, tick);
    if (agent.activity != agent.earlier) report(agent, std::exchange(agent.earlier, agent.activity));
  }
}

}  // namespace underfoot
