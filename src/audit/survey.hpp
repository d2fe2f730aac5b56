#pragma once

#include "audit/doubts.hpp"
#include "audit/drawn_floors.hpp"
#include "audit/site.hpp"

namespace underfoot {

/// A way that ends at a point, which is in another tile.
struct Leap {
  Way way;
  Vec3 to{0};
  double fall_m = 0;
  /// With this, it counts only as the way on which that mark is touched.
  std::optional<std::uint32_t> mark{};
};

/// One tile as one agent has it.
struct Survey {
  /// Without its links, which are among the ways and leaps.
  NavTile tile;
  std::shared_ptr<const Hazards> hazards;
  /// For each polygon. One behind a shut door has `no_zone`.
  std::vector<std::uint32_t> zone_of{};
  ZoneGraph graph{};
  std::vector<Leap> leaps{};
  /// For each of the tile's exits.
  std::vector<EdgeDoubts> crossings{};

  [[nodiscard]] bool is_on_terrain(const Vec3& point) const;
  /// Where an agent put there stands alive, or `no_zone`.
  [[nodiscard]] std::uint32_t zone_at(const Vec3& point, double fall_m, const ShutGates& shut) const;
};

/// With doubts it is the loosened agent that walks, and zones end wherever there is doubt.
Survey survey(const Site& site, const NamedSolids& solids, const DrawnFloors& drawn, bool has_doubts);

}  // namespace underfoot
