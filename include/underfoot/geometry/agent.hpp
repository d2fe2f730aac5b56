#pragma once

#include <map>
#include <string>

namespace underfoot {

/// Who walks the world: an upright cylinder, and what it can climb, drop and jump.
struct AgentProfile {
  /// As a world file's `agents` has it. It may be empty.
  std::string name;
  /// Paths keep its middle this far from walls.
  double radius_m = 0.4;
  /// The headroom that it needs.
  double height_m = 1.8;
  /// The tallest step that it climbs.
  double step_m = 0.5;
  /// The steepest floor that it walks on.
  double slope_deg = 45;
  /// The longest fall that its paths choose. A body falls off any brink all the same.
  double drop_m = 0;
  /// How high it jumps.
  double jump_height_m = 0;
  /// How far it jumps on the level, from edge to edge.
  double jump_distance_m = 0;
  /// How far paths keep its middle from the brink of a fall. With 0 it can walk any beam.
  double ledge_m = 0;
  /// What a metre costs its paths, by the name of a biome or an area, or on `road` or in `water`. Elsewhere it costs 1.
  std::map<std::string, double> costs{};
  /// How deep it wades. With 0 that is half its height.
  double wading_m = 0;

  // Only the audit takes these moves. Paths do not.

  /// How often it can jump again before it lands. With 1 it has a double jump.
  int air_jumps = 0;
  /// It can steer and brake in the air.
  bool air_control = true;
  /// With 0 it does not crouch.
  double crouch_height_m = 0;
  /// It catches a ledge that is this far over its feet, and climbs up.
  double grab_height_m = 0;
  /// It swims and dives.
  bool swims = false;
  /// Its foot is flat, as a box's is, so it stands on a ledge that is too narrow for its middle.
  bool flat_foot = false;

  bool operator==(const AgentProfile&) const = default;
};

/// The most that `drop_m` may be.
inline constexpr double drop_limit_m = 1e5;
/// The most that `air_jumps` may be.
inline constexpr int air_jumps_limit = 8;
/// The least value in `costs`.
inline constexpr double least_cost = 0.01;
/// The greatest value in `costs`.
inline constexpr double most_cost = 1000;

/// Its cost for `name`, in any letter case, or else `otherwise`.
double cost_of(const AgentProfile& agent, const std::string& name, double otherwise);

/// The addon's `player.tscn`, with the jump that it makes from a walk. It is who audits a world or a scene that names
/// no agent.
inline AgentProfile addon_player() { return {.jump_height_m = 1, .jump_distance_m = 4}; }

/// Gives it the jump of a body that runs and leaves the ground at these speeds, in metres a second.
inline void set_jump(AgentProfile& agent, double run_speed, double jump_speed, double gravity) {
  agent.jump_height_m = jump_speed * jump_speed / (2 * gravity);
  agent.jump_distance_m = 2 * jump_speed / gravity * run_speed;
}

/// Deeper water is not ground.
inline double wading_depth_m(const AgentProfile& agent) {
  return agent.wading_m > 0 ? agent.wading_m : agent.height_m / 2;
}

/// Its key in a file, for messages.
inline std::string place_of(const AgentProfile& agent) { return agent.name.empty() ? "agent" : "agents." + agent.name; }

/// Throws an Error, at the key under `place`, for a value out of range.
void validate(const AgentProfile& agent, const std::string& place);

}  // namespace underfoot
