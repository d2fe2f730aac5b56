#pragma once

#include "nav/footing.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

/// Polygons that have no portals yet, and so can still be cut.
class LoosePolygons {
 public:
  /// A sliver is left out.
  void add(NavPolygon poly, const Footing& footing);
  /// Along the whole lines of its sides.
  void cut_along(const Rect& tile);
  void cut_along(std::span<const Chokepoint> chokepoints, double step_m);
  /// With their portals, and the `draped` ones last.
  [[nodiscard]] std::vector<NavPolygon> joined(std::span<const NavPolygon> draped, double step_m) &&;

 private:
  void cut(std::size_t index, const Plane& plane);

  std::vector<NavPolygon> polys_;
  std::vector<Footing> footings_;
};

}  // namespace underfoot
