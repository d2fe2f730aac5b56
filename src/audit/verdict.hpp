#pragma once

#include <fmt/format.h>

#include "audit/audit.hpp"
#include "audit/doubts.hpp"
#include "audit/flood.hpp"

namespace underfoot {

/// One walk of a whole level, and what is asked of it.
struct Trial {
  const ZoneGraph& graph;
  const MarkList& marks;
  const AgentProfile& agent;
  const AuditSettings& settings;
  /// Marks outside this were not looked for.
  Rect bounds;
  const std::vector<bool>& is_locked_away;

  /// With its unit.
  [[nodiscard]] std::string length(double metres) const {
    return settings.units_per_m ? fmt::format("{:g} units", round_to(metres * *settings.units_per_m, 10))
                                : fmt::format("{:g} m", round_to(metres, 100));
  }
};

struct Verdict {
  /// For each zone.
  std::vector<Reach> reach;
  /// From it the agent gets to the start, to a goal, or to what kills.
  std::vector<bool> leads_home{};
  /// Weak barriers, traps, leaks and unreachable marks.
  std::vector<Finding> findings{};
};

Verdict judge(const Trial& trial);

/// For a goal whose keys can each be reached, but not one after another.
Finding unfinishable(const ZoneGraph& graph, const MarkList& marks, const Verdict& verdict, std::uint32_t goal);

/// Gaps in collision, and brinks over nothing.
std::vector<Finding> leak_findings(const Trial& trial, const std::vector<bool>& is_reached);

/// The risers and passages that decide what is reachable, from a walk that has doubts.
std::vector<Finding> deciding_doubts(const Trial& trial);

/// Makes one finding of all that have the same kind and subject.
std::vector<Finding> grouped_by_subject(std::vector<Finding> findings);

}  // namespace underfoot
