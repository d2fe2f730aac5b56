#pragma once

#include "underfoot/nav/hazards.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// How an agent is fitted to one tile of a level. As it comes, the tile is the whole level.
struct Tiling {
  /// No tread crosses the lines of its sides.
  Rect tile = Rect::everywhere().grown(1);
  /// The tile, and as far as its links reach.
  Rect wanted = tile;
  /// Open ground, which the navigation leaves out.
  std::span<const Tread> draped{};
  /// Treads are cut along each neck that is narrower than this.
  double neck_m = 0;
  std::shared_ptr<const Hazards> hazards = std::make_shared<Hazards>();
};

}  // namespace underfoot
