#include "underfoot/geometry/agent.hpp"

#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

void validate(const AgentProfile& agent, const std::string& place) {
  require_within(place + ".radius_m", agent.radius_m, {0.001, 1000});
  require_within(place + ".height_m", agent.height_m, {0.001, 1000});
  require_within(place + ".step_m", agent.step_m, {0, 1000});
  require_within(place + ".slope_deg", agent.slope_deg, {0, 90});
  require_within(place + ".drop_m", agent.drop_m, {0, drop_limit_m});
  require_within(place + ".jump_height_m", agent.jump_height_m, {0, 1000});
  require_within(place + ".jump_distance_m", agent.jump_distance_m, {0, 1000});
  require_within(place + ".ledge_m", agent.ledge_m, {0, 1000});
  require_within(place + ".wading_m", agent.wading_m, {0, 1000});
  require_within(place + ".air_jumps", agent.air_jumps, {0, air_jumps_limit});
  require_within(place + ".crouch_height_m", agent.crouch_height_m, {0, agent.height_m});
  require_within(place + ".grab_height_m", agent.grab_height_m, {0, 1000});
  const std::string costs = place + ".costs.";
  for (const auto& [name, cost] : agent.costs) require_within(costs + name, cost, {least_cost, most_cost});
}

double cost_of(const AgentProfile& agent, const std::string& name, double otherwise) {
  for (const auto& [own, cost] : agent.costs) {
    if (own.size() == name.size() && lower_case(own) == lower_case(name)) return cost;
  }
  return otherwise;
}

}  // namespace underfoot
