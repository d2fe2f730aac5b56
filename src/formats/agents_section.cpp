#include "formats/agents_section.hpp"

#include <array>

namespace underfoot {
namespace {

/// Godot's own.
constexpr double usual_gravity = 9.8;

void read_jump(const std::string& place, JsonObject& object, AgentProfile& agent) {
  std::array<std::optional<double>, 2> lengths;
  std::array<std::optional<double>, 3> speeds;
  object.read("jump_height_m", lengths[0], "How high it jumps. Default: 0.");
  object.read("jump_distance_m", lengths[1], "How far it jumps on the level, from edge to edge. Default: 0.");
  const std::array<KeyHelp, 3> keys{{{"run_speed_m_s",
                                      "With `jump_speed_m_s`, gives the jump by the numbers in your player's script, "
                                      "in place of its height and distance."},
                                     {"jump_speed_m_s", "Its upward speed as it leaves the ground."},
                                     {"gravity_m_s2", "For those two speeds. Default: 9.8."}}};
  for (std::size_t key = 0; key < keys.size(); ++key) {
    object.read(keys[key].key, speeds[key], keys[key].help);
    require_within(place + "." + keys[key].key, speeds[key].value_or(1), {0.001, 1000});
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
  object.read("radius_m", agent.radius_m, "Half of its width.");
  object.read("height_m", agent.height_m, "How tall it is.");
  object.read("step_m", agent.step_m, "The tallest step that it climbs.");
  object.read("slope_deg", agent.slope_deg, "The steepest floor that it walks on.");
  object.read("drop_m", agent.drop_m, "The longest fall that a path may take.");
  read_jump(value.place(), object, agent);
  object.read("ledge_m", agent.ledge_m, "How far paths keep from the edge of a fall.");
  object.read(
      "costs", agent.costs,
      "What a metre costs on each biome or area, or on `road` or `water`, from 0.01 to 1,000. Other ground costs 1.");
  object.read("air_jumps", agent.air_jumps,
              "For the audit: extra jumps before it lands, each as strong as the first. 1 is a double jump, and the "
              "most is 8.");
  object.read("air_control", agent.air_control,
              "For the audit: it steers and brakes in the air, as round a pillar or back under a ledge.");
  object.read("crouch_height_m", agent.crouch_height_m,
              "For the audit: it fits wherever this height does, in a jump too. 0 means that it does not crouch.");
  object.read("grab_height_m", agent.grab_height_m,
              "For the audit: it catches a ledge that is this far over its feet, and climbs up.");
  object.read("swims", agent.swims, "For the audit: it swims and dives.");
  object.read("flat_foot", agent.flat_foot,
              "For the audit: it is a box or a cylinder, so it stands on a ledge that is too narrow for its centre.");
  validate(agent, value.place());
  object.refuse_unknown_keys();
  return agent;
}

}  // namespace underfoot
