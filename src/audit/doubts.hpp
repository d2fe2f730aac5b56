#pragma once

#include "audit/named_solids.hpp"
#include "audit/zones.hpp"

namespace underfoot {

/// A riser or a passage is in doubt if it is nearer than this share to the agent's step or width.
inline constexpr double doubt_share = 0.1;

/// An agent that passes all that is in doubt for `agent`.
AgentProfile loosened(AgentProfile agent);

/// Where the loosened agent's polygons are narrower than this, the passage is in doubt.
double doubtful_chokepoint_m(const AgentProfile& agent);

/// The doubts of going over an edge, and of coming back. Null where there is none.
struct EdgeDoubts {
  std::shared_ptr<const Doubt> there{};
  std::shared_ptr<const Doubt> back{};

  [[nodiscard]] bool is_sure() const { return !there && !back; }
};

/// Judges the edges of the loosened agent's polygons.
class Doubter {
 public:
  /// `solids` must outlive it.
  Doubter(AgentProfile agent, std::vector<Chokepoint> chokepoints, const NamedSolids& solids);

  /// Of an edge whose two ends have the heights `beyond_m` on its other side.
  [[nodiscard]] EdgeDoubts over(const Vec3& from, const Vec3& to, const Range& beyond_m) const;
  [[nodiscard]] EdgeDoubts over(const std::vector<NavPolygon>& polys, const Portal& portal) const {
    const Portal& back = polys[portal.beyond].portals[portal.back];
    // Nothing but more of the same ground is near a draped polygon.
    const bool is_open = polys[portal.beyond].is_draped || polys[back.beyond].is_draped;
    return is_open ? EdgeDoubts{} : over(portal.from, portal.to, {back.to.y, back.from.y});
  }
  [[nodiscard]] EdgeDoubts over(const Link& step) const {
    return over(step.from.at, step.from.at, {step.to.at.y, step.to.at.y});
  }

 private:
  AgentProfile agent_;
  std::vector<Chokepoint> chokepoints_;
  BoxTree tree_;
  const NamedSolids* solids_;
};

}  // namespace underfoot
