#include "formats/agents_section.hpp"

#include <array>

namespace underfoot {
namespace {

/// Godot's own.
constexpr double usual_gravity = 9.8;

void read_jump(const std::string& place, JsonObject& object, AgentProfile& agent) {
  std::array<std::optional<double>, 2> lengths;
  std::array<std::optional<double>, 3> speeds;
  object.read("jump_height_m", lengths[0]);
  object.read("jump_distance_m", lengths[1]);
  const std::array keys{"run_speed_m_s", "jump_speed_m_s", "gravity_m_s2"};
  for (std::size_t key = 0; key < keys.size(); ++key) {
    object.read(keys[key], speeds[key]);
    require_within(place + "." + keys[key], speeds[key].value_or(1), {0.001, 1000});
  }
  const auto& [run, up, gravity] = speeds;
  agent.jump_height_m = lengths[0].value_or(0);
  agent.jump_distance_m = lengths[1].value_or(0);
  if (!run && !up && !gravity) return;
  if (!run || !up || lengths[0] || lengths[1])
    throw Error(place, "its jump is given in part, or twice",
                R"(give "run_speed_m_s" with "jump_speed_m_s", or else "jump_height_m" and "jump_distance_m")");
  set_jump(agent, *run, *up, gravity.value_or(usual_gravity));
}

}  // namespace

AgentProfile read_agent(const std::string& name, const JsonValue& value, AgentProfile agent) {
  agent.name = name;
  JsonObject object(value);
  object.read("radius_m", agent.radius_m);
  object.read("height_m", agent.height_m);
  object.read("step_m", agent.step_m);
  object.read("slope_deg", agent.slope_deg);
  object.read("drop_m", agent.drop_m);
  read_jump(value.place(), object, agent);
  object.read("ledge_m", agent.ledge_m);
  object.read("costs", agent.costs);
  object.read("air_jumps", agent.air_jumps);
  object.read("air_control", agent.air_control);
  object.read("crouch_height_m", agent.crouch_height_m);
  object.read("grab_height_m", agent.grab_height_m);
  object.read("swims", agent.swims);
  object.read("flat_foot", agent.flat_foot);
  validate(agent, value.place());
  object.refuse_unknown_keys();
  return agent;
}

}  // namespace underfoot
