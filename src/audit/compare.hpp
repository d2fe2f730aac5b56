#pragma once

#include "audit/audit.hpp"
#include "audit/survey.hpp"

namespace underfoot {

/// Ground of one walk's zone, and the zone that it is in for another walk.
struct Overlap {
  std::uint32_t zone = 0;
  /// `no_zone` where the other agent cannot stand.
  std::uint32_t other = 0;
  double area_m2 = 0;
  Vec3 at{0};
};

/// Of two surveys of one tile.
std::vector<Overlap> overlaps_of(const Survey& own, const Survey& other, const ShutGates& shut);

/// One of two walks.
struct Compared {
  const ZoneGraph& graph;
  const std::vector<Reach>& reach;
  const std::vector<Overlap>& overlaps;
};

/// What the second reaches and the first does not.
std::vector<Change> gains_of(const Compared& first, const Compared& second);

}  // namespace underfoot
