// Eight bytes of name, the format, the hash of the rest, and then each member in the order below.
#include "formats/crowd_file.hpp"

#include "base/checksum.hpp"
#include "formats/archive.hpp"

namespace underfoot {
namespace archive {

void members(auto& io, Is<glm::vec2> auto& one) { io(one.x, one.y); }
void members(auto& io, Is<Route::Corner> auto& one) { io(one.at, one.left_m, one.side); }
void members(auto& io, Is<Path::Leg> auto& one) { io(one.kind, one.name, one.first, one.last); }
void members(auto& io, Is<Route> auto& one) { io(one.corners, one.links, one.next, one.link, one.aim, one.is_partial); }
void members(auto& io, Is<Gait> auto& one) {
  io(one.speed_m_s, one.acceleration_m_s2, one.turn_deg_s, one.stop_m, one.space_m, one.priority);
}
void members(auto& io, Is<CrowdAgent> auto& one) {
  io(one.id, one.profile, one.gait, one.activity, one.place.spot.poly, one.place.spot.at, one.velocity, one.facing,
     one.wall, one.wall_age, one.is_knocked, one.has_node, one.walked_m, one.wish, one.chosen, one.veer, one.left_m,
     one.least_left_m, one.stalled_s, one.neighbour_count, one.contact_count, one.nears_link, one.sight_m, one.target,
     one.gathering_m, one.round, one.home, one.route, one.end, one.wants_route, one.route_revision, one.routed_at,
     one.lift, one.lift_entrance, one.lift_exit, one.lift_name, one.after_link, one.earlier);
  for (auto& neighbour : one.neighbours) io(neighbour);
}
void members(auto& io, Is<SharedField> auto& one) {
  io(one.profile, one.target, one.source, one.is_partial, one.revision, one.begun_at, one.used_at, one.steps);
}
void members(auto& io, Is<CrowdState> auto& one) {
  io(one.tick, one.births, one.agents, one.planner.fields, one.planner.turn, one.planner.credit, one.planner.revisions);
}

}  // namespace archive

namespace {

constexpr std::string_view file_start = "UFCROWD\x1a";
constexpr std::uint64_t format = 1;

void require(bool is_sound) {
  if (!is_sound) throw archive::Damaged();
}

void check(const Route& route, bool is_on_link) {
  const std::size_t count = route.corners.size();
  require(count > 0 || !is_on_link);
  if (count == 0) return;
  require(route.next > 0 && route.next < count && route.link <= route.links.size() && route.corners[0].side == 0 &&
          route.corners.back().side == 0);
  for (const Route::Corner& corner : route.corners) require(Range{0, 1e9}.contains(corner.left_m));
  for (const Path::Leg& leg : route.links)
    require(leg.kind <= LinkKind::custom && leg.first > 0 && leg.first < leg.last && leg.last < count);
  require(!is_on_link || (route.link < route.links.size() && route.next <= route.links[route.link].last));
}

void check(const CrowdAgent& agent, std::size_t slot) {
  require((agent.id == 0 || Crowd::slot_of(agent.id) == slot) && agent.profile < Crowd::most_profiles);
  require(std::max({agent.activity, agent.after_link, agent.earlier}) <= Activity::steered &&
          agent.after_link != Activity::on_link &&
          std::max(agent.neighbour_count, agent.contact_count) <= CrowdAgent::most_neighbours);
  for (const glm::vec2& vector : {agent.velocity, agent.wall, agent.wish, agent.chosen})
    require(glm::length(vector) < 1e4F);
  require(std::abs(glm::length(agent.facing) - 1) < 0.01F && agent.stalled_s >= 0);
  for (const float number : {agent.gathering_m, agent.veer, agent.walked_m, agent.left_m, agent.least_left_m,
                             agent.stalled_s, agent.sight_m})
    require(std::abs(number) < 1e9F);
  validate(agent.gait);
  check(agent.route, agent.activity == Activity::on_link);
}

CrowdState read_state(std::string_view bytes) {
  archive::Reader reader{bytes.substr(file_start.size())};
  if (reader.next<std::uint64_t>() > format) throw Error("", "the crowd is of a later format", "update Underfoot");
  const auto sum = reader.next<std::uint64_t>();
  require(sum == checksum(reader.bytes));
  auto state = reader.next<CrowdState>();
  require(state.agents.size() <= Crowd::most_agents && state.planner.revisions.size() <= Crowd::most_profiles &&
          state.planner.fields.size() <= Planner::most_fields &&
          Range{-1e12, 1e9}.contains(static_cast<double>(state.planner.credit)));
  for (std::size_t slot = 0; slot < state.agents.size(); ++slot) check(state.agents[slot], slot);
  for (const SharedField& field : state.planner.fields)
    require(field.profile < Crowd::most_profiles && field.steps < 1U << 30U);
  return state;
}

}  // namespace

std::string write_crowd(const CrowdState& state) {
  archive::Writer body;
  body(state);
  archive::Writer head{std::string(file_start)};
  head(format, checksum(body.bytes));
  return head.bytes + body.bytes;
}

CrowdState read_crowd(std::string_view bytes) {
  if (!bytes.starts_with(file_start)) throw Error("", "the bytes are no crowd's state", "give what get_state gave");
  try {
    return read_state(bytes);
  } catch (const archive::Damaged&) {
    throw Error("", "the crowd's state is cut off or damaged", "");
  }
}

}  // namespace underfoot
