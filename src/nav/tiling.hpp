#pragma once

#include <functional>

#include "nav/hazards.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

class Locator;

/// Gives the steps, drops and jumps that leave from the brinks of a mesh with those chokepoints.
using LedgeFinder = std::function<std::vector<Link>(const NavMesh&, const Locator&, std::span<const Chokepoint>)>;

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
  /// It may be empty. It takes the place of `ledge_links`.
  LedgeFinder find_ledge_links{};
  /// A flat foot gets polygons beside ledges that only its rim is on. No path should lead over those.
  bool has_perches = false;
};

}  // namespace underfoot
