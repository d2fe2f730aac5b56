#pragma once

#include "geometry/bounds_tree.hpp"
#include "geometry/face.hpp"
#include "underfoot/geometry/agent.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// What kills an agent: convex volumes that any part of its body touches, and a height that its feet get below.
/// Navigation that is fitted round them has no ground in them and no link through them.
class Hazards {
 public:
  Hazards() = default;
  Hazards(std::span<const Polytope> volumes, double kill_height_m);

  [[nodiscard]] bool is_empty() const { return volumes_.empty() && kill_height_m_ == -infinity; }
  [[nodiscard]] double kill_height_m() const { return kill_height_m_; }
  /// Calls `visit` with the faces of each volume whose bounds touch `region`.
  template <typename Visit>
  void for_each_near(const Box& region, const Visit& visit) const {
    for (const std::uint32_t volume : tree_.touching(region)) visit(volumes_[volume]);
  }

  /// False only if nothing in `region` can kill.
  [[nodiscard]] bool may_reach(const Box& region) const;
  [[nodiscard]] bool contain(const Vec3& point) const;
  /// Whether the agent dies as its foot follows the points.
  [[nodiscard]] bool kill_along(const AgentProfile& agent, std::span<const Vec3> way) const;
  /// Whether a volume is why the ground ends at `border`, which faces `out`.
  [[nodiscard]] bool kill_just_past(const AgentProfile& agent, const Vec3& border, const Vec3& out) const;

 private:
  std::vector<std::vector<Face>> volumes_;
  BoxTree tree_;
  double kill_height_m_ = -infinity;
};

}  // namespace underfoot
