#include "formats/agents_section.hpp"

namespace underfoot {

AgentProfile read_agent(const std::string& name, const JsonValue& value) {
  AgentProfile agent{name};
  JsonObject object(value);
  object.read("radius_m", agent.radius_m);
  object.read("height_m", agent.height_m);
  object.read("step_m", agent.step_m);
  object.read("slope_deg", agent.slope_deg);
  object.read("drop_m", agent.drop_m);
  object.read("jump_height_m", agent.jump_height_m);
  object.read("jump_distance_m", agent.jump_distance_m);
  object.read("ledge_m", agent.ledge_m);
  object.read("costs", agent.costs);
  validate(agent, value.place());
  object.refuse_unknown_keys();
  return agent;
}

}  // namespace underfoot
