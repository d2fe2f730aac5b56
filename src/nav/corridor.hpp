#pragma once

#include "nav/pathfinder.hpp"
#include "nav/tile.hpp"

namespace underfoot {

/// One polygon of a way through tiles, and how it is entered.
struct Passage {
  const NavTile* tile = nullptr;
  std::uint32_t poly = 0;
  /// The portal's ends, as the agent sees them. At the start and after a link, both are where it stands.
  Vec3 right{0};
  Vec3 left{0};
  const Link* link = nullptr;
};

/// The taut path through a corridor, to a point on its last polygon.
Path path_through(std::span<const Passage> corridor, const Vec3& end);

}  // namespace underfoot
