#pragma once

#include <set>

#include "audit/route_finder.hpp"

namespace underfoot {

/// Finds how a player can spoil a level that it could have finished. Each finding has its route. All that it is given
/// must outlive it.
class SoftLocks {
 public:
  /// `cache` is that of the walk's tiles.
  SoftLocks(const Walk& walk, RouteFinder& router, const SurveyCache& cache, Progress& progress);

  /// With all else done, a player who has passed by something that is needed must always be able to go back for it.
  std::vector<Finding> of_keys();
  /// A player who opens a hatch as early as it can must still get to a goal.
  std::vector<Finding> of_hatches();

 private:
  /// Where a player gets to without the switch, and then neither back to that nor to a goal.
  std::set<std::uint32_t> zones_stranded_without(const Switch& missed, const std::vector<bool>& could_finish);
  /// Walks the level again, with the switch as something that kills. Nothing if no way to those zones is left.
  [[nodiscard]] std::optional<Finding> keep_clear_of(const Switch& missed, const std::set<std::uint32_t>& stranded);
  /// To the key or button that sends the signal, if no goal can be reached after that.
  std::optional<AuditRoute> route_that_spoils(Signal opened);
  [[nodiscard]] bool runs_into(const AuditRoute& route, const Mark& mark) const;

  Walk walk_;
  const MarkList& marks_;
  RouteFinder& router_;
  const SurveyCache& cache_;
  Progress& progress_;
  Player player_;
  Flood backward_;
  /// The tiles that were surveyed again.
  std::size_t surveyed_ = 0;
};

}  // namespace underfoot
