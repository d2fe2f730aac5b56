#pragma once

#include "crowd/crowd_ground.hpp"
#include "crowd/steering.hpp"

namespace underfoot {

/// What is the same for all agents in one tick.
struct CrowdTick {
  std::uint64_t number = 0;
  float delta_s = 0;
  /// Each agent makes up its mind once in so many ticks, which is a power of two.
  std::uint32_t period = 1;

  [[nodiscard]] float period_s() const { return delta_s * static_cast<float>(period); }
  [[nodiscard]] bool is_turn_of(std::uint32_t index) const { return ((number + index) & (period - 1)) == 0; }
  [[nodiscard]] float seconds_since(std::uint64_t then) const { return static_cast<float>(number - then) * delta_s; }
};

// Each of these changes only its own agent.

/// Sets what the agent wishes, and notes when it has arrived or needs a new route. `revision` is its ground's.
void decide(CrowdAgent& agent, const Surroundings& around, const CrowdTick& tick, std::uint32_t revision);
/// Brings its velocity nearer to the chosen one.
void accelerate(CrowdAgent& agent, float delta_s);
/// Moves it over the ground by its velocity and by `shift`.
void move(CrowdAgent& agent, const glm::vec2& shift, const CrowdGround& ground, const CrowdTick& tick);
/// Turns it toward that direction, which need not be of unit length, as fast as it can.
void turn_toward(CrowdAgent& agent, const glm::vec2& direction, float delta_s);

}  // namespace underfoot
