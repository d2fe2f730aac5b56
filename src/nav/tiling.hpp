#pragma once

#include "nav/hazards.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

/// How an agent is fitted to one tile of a level. As it comes, the tile is the whole level.
struct Tiling {
  /// No polygon crosses the lines of its sides.
  Rect tile = Rect::everywhere().grown(1);
  /// The tile, and as far as its links reach.
  Rect wanted = tile;
  /// Open ground, which the navigation leaves out.
  std::span<const NavPolygon> draped{};
  /// Polygons are cut along each chokepoint that is narrower than this.
  double chokepoint_m = 0;
  std::shared_ptr<const Hazards> hazards = std::make_shared<Hazards>();
};

}  // namespace underfoot
