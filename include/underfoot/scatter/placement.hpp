#pragma once

#include <cstdint>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// One piece standing on a surface, in the surface's space.
struct Placement {
  /// An index into the scatter's `kit()`.
  std::uint32_t piece = 0;
  /// An index into `classes()`.
  std::uint32_t piece_class = 0;
  /// An index into `biomes()`.
  std::uint8_t biome = 0;
  /// See `HandPlacement::pose`.
  std::uint8_t pose = 0;
  /// It has solids, and keeps the gap.
  bool blocks = false;
  /// A hand placement, a row or the game stood it there, and not the rule.
  bool by_hand = false;
  /// How many hand placements of the same piece stood on the same millimetre before it.
  std::uint32_t copy = 0;
  /// Its site on the lattice or, by hand, its position in millimetres.
  Cell site;
  /// The middle of its foot, after sinking.
  Vec3 at{0};
  /// The unit vector that it leans along.
  Vec3 up{0, 1, 0};
  /// Counter-clockwise from above.
  double yaw_deg = 0;
  /// It is the same along each axis.
  double scale = 1;
  /// That of its footprint, at its scale.
  double radius_m = 0;
  /// If it is attached: the index of the socket, and the piece that has it. `site`, `by_hand` and `copy` are then that
  /// host's.
  std::int32_t socket = -1;
  /// An index into `kit()`.
  std::uint32_t host_piece = 0;
  /// If a spawner placed it or its host: that one's index. `site` is then the try's, and `copy` counts the cluster.
  std::int32_t spawner = -1;

  /// Whether a spawner placed it directly.
  [[nodiscard]] bool is_spawned() const { return spawner >= 0 && socket < 0; }
  /// Whether it sits on another piece's socket.
  [[nodiscard]] bool is_attached() const { return socket >= 0; }
  bool operator==(const Placement&) const = default;
};

}  // namespace underfoot
