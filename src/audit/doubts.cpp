#include "audit/doubts.hpp"

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// What is exactly 10% off is in no doubt.
constexpr double slack_m = 2 * seam_m;

}  // namespace

AgentProfile loosened(AgentProfile agent) {
  agent.radius_m = std::max(agent.radius_m * (1 - doubt_share), 0.001);
  agent.step_m = std::clamp(agent.step_m * (1 + doubt_share) - slack_m, agent.step_m, 1000.0);
  return agent;
}

double doubtful_chokepoint_m(const AgentProfile& agent) { return 4 * doubt_share * agent.radius_m - slack_m; }

Doubter::Doubter(AgentProfile agent, std::vector<Chokepoint> chokepoints, const NamedSolids& solids)
    : agent_(std::move(agent)), chokepoints_(std::move(chokepoints)), solids_(&solids) {
  std::vector<Box> boxes;
  boxes.reserve(chokepoints_.size());
  for (const Chokepoint& chokepoint : chokepoints_)
    boxes.push_back(
        stretched(bounds_of(std::array{chokepoint.from, chokepoint.to}), agent_.step_m, agent_.step_m).grown(0.01));
  tree_ = BoxTree(boxes);
}

EdgeDoubts Doubter::over(const Vec3& from, const Vec3& to, const Range& beyond_m) const {
  const Vec3 middle = (from + to) / 2.0;
  for (const std::uint32_t index : tree_.touching({middle, middle})) {
    const Chokepoint& chokepoint = chokepoints_[index];
    const auto is_on_line = [&](const Vec3& point) {
      return std::abs(turn(glm::normalize(flatten(chokepoint.to - chokepoint.from)),
                           flatten(point - chokepoint.from))) < 2 * seam_m;
    };
    if (!is_on_line(from) || !is_on_line(to)) continue;
    const double width_m = plan_distance(chokepoint.from, chokepoint.to) + 2 * loosened(agent_).radius_m;
    const auto doubt =
        std::make_shared<const Doubt>(Doubt{FindingKind::tight_gap, (chokepoint.from + chokepoint.to) / 2.0, width_m,
                                            solids_->name_near(middle + upward * agent_.step_m, width_m / 2 + 0.05)});
    return {doubt, doubt};
  }
  // A body takes a riser where it is lowest.
  const double first = beyond_m.low - from.y;
  const double last = beyond_m.high - to.y;
  const double rise = first * last <= 0 ? 0 : std::min(std::abs(first), std::abs(last));
  if (rise <= agent_.step_m * (1 - doubt_share) + slack_m || rise <= agent_.jump_height_m * (1 - doubt_share))
    return {};
  const Vec3 top(middle.x, std::max(middle.y, beyond_m.at(0.5)), middle.z);
  const auto up = std::make_shared<const Doubt>(
      Doubt{FindingKind::ambiguous_rise, top, rise, solids_->name_near(top, agent_.radius_m)});
  const auto down = rise <= agent_.drop_m ? nullptr : up;
  return first > 0 ? EdgeDoubts{up, down} : EdgeDoubts{down, up};
}

}  // namespace underfoot
