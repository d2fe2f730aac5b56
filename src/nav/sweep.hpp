#pragma once

#include "geometry/face.hpp"
#include "geometry/plan.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// A short move of the agent's foot, taken as an upright slab round all of it.
struct Sweep {
  const AgentProfile& agent;
  Vec3 from;
  Vec3 to;

  /// Whether the body meets the face, from `knee` over the foot upward.
  [[nodiscard]] bool meets(const Face& face, double knee) const;

  [[nodiscard]] Box bounds() const {
    return stretched(widened({glm::min(from, to), glm::max(from, to)}, agent.radius_m), 0, agent.height_m);
  }
};

/// Calls `visit` with sweeps that cover the way, until it returns false. Slanting moves are cut short.
template <typename Visit>
bool all_sweeps(const AgentProfile& agent, std::span<const Vec3> way, const Visit& visit) {
  for (std::size_t index = 1; index < way.size(); ++index) {
    const Vec3& from = way[index - 1];
    const Vec3& to = way[index];
    const double slant = std::min(std::abs(to.y - from.y), plan_distance(from, to));
    const auto count = static_cast<int>(std::clamp(std::ceil(slant * 4 / agent.radius_m), 1.0, 64.0));
    for (int piece = 0; piece < count; ++piece) {
      if (!visit(Sweep{agent, glm::mix(from, to, 1.0 * piece / count), glm::mix(from, to, (piece + 1.0) / count)}))
        return false;
    }
  }
  return true;
}

}  // namespace underfoot
