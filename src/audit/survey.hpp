#pragma once

#include "audit/audit.hpp"
#include "audit/doubts.hpp"
#include "audit/mark_list.hpp"
#include "nav/tile_builder.hpp"

namespace underfoot {

/// A way that ends at a point, which may be in another tile.
struct Leap {
  Way way;
  Vec3 to{0};
  double fall_m = 0;
};

/// One tile as one agent has it.
struct Survey {
  NavTile tile;
  std::shared_ptr<const Hazards> hazards;
  /// For each polygon. One behind a shut door has `no_zone`.
  std::vector<std::uint32_t> zone_of{};
  ZoneGraph graph{};
  std::vector<Leap> leaps{};
  /// For each of the tile's exits.
  std::vector<EdgeDoubts> crossings{};

  /// Where an agent put there stands alive, or `no_zone`.
  [[nodiscard]] std::uint32_t zone_at(const Vec3& point, double fall_m, const ShutGates& shut) const;
};

/// What is asked of each tile.
struct Walk {
  AgentProfile agent;
  /// It is the loosened agent that walks, and zones end wherever there is doubt.
  bool has_doubts = false;
};

Survey survey(const TileBuilder& builder, const NamedSolids& solids, const Walk& walk, const MarkList& marks,
              const ShutGates& shut);

}  // namespace underfoot
