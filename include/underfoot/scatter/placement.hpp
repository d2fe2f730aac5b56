#pragma once

#include <cstdint>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// One piece standing on a surface, in the surface's space.
struct Placement {
  /// Indices into the scatter's `kit()`, `classes()` and `biomes()`.
  std::uint32_t piece = 0;
  std::uint32_t piece_class = 0;
  std::uint8_t biome = 0;
  std::uint8_t pose = 0;
  /// It has solids, and keeps the gap.
  bool blocks = false;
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
  double scale = 1;
  double radius_m = 0;
  /// If it is attached: the index of the socket, and the piece that has it. `site`, `by_hand` and `copy` are then that
  /// host's.
  std::int32_t socket = -1;
  std::uint32_t host_piece = 0;
  /// If a spawner placed it or its host: that one's index. `site` is then the try's, and `copy` counts the cluster.
  std::int32_t spawner = -1;

  [[nodiscard]] bool is_spawned() const { return spawner >= 0 && socket < 0; }
  [[nodiscard]] bool is_attached() const { return socket >= 0; }
  bool operator==(const Placement&) const = default;
};

}  // namespace underfoot
