#pragma once

#include "audit/mark_list.hpp"
#include "audit/zones.hpp"

namespace underfoot {

struct Progression {
  /// The level once all has happened that can: with its rides, and without what stays locked.
  ZoneGraph graph;
  /// Locks that never open, and goals that a teleporter bars.
  std::vector<Finding> findings;
  /// For each mark: one of those findings stands for it. No lock's stands for a goal.
  std::vector<bool> is_locked_away;
  Warnings warnings;
};

/// Plays the level from its start. Nothing that has opened shuts again.
Progression play_through(ZoneGraph graph, const MarkList& marks, bool finds_faults);

}  // namespace underfoot
