#pragma once

#include <map>

#include "audit/audit.hpp"
#include "audit/survey.hpp"

namespace underfoot {

/// An audit's polygons for its first agent, with what can be reached. Of a very large level it has only some tiles.
struct ReachedGround {
  struct Tile {
    std::shared_ptr<const Survey> survey;
    std::uint32_t first_zone = 0;
    std::uint64_t fingerprint = 0;
  };

  TileGrid grid;
  std::map<Cell, Tile> tiles;
  /// For each zone, as a Verdict has them.
  std::vector<Reach> reach;
  std::vector<bool> leads_home;
  ShutGates shut;

  [[nodiscard]] Reach reach_of(const Tile& tile, std::uint32_t poly) const;
  /// Whether a body that stands there can get to the start, to a goal, or to what kills.
  [[nodiscard]] bool is_safe(const Vec3& foot) const;
  /// The highest ground in `region` that is under `ceiling_m`.
  [[nodiscard]] ReachMap map_of(const Rect& region, double ceiling_m, int pixels) const;
};

}  // namespace underfoot
