#include "nav/loose_polygons.hpp"

#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
#include "nav/portals.hpp"

namespace underfoot {

void LoosePolygons::add(NavPolygon poly, const Footing& footing) {
  if (plan_width(poly.polygon) < seam_m) return;
  polys_.push_back(std::move(poly));
  footings_.push_back(footing);
}

void LoosePolygons::cut(std::size_t index, const Plane& plane) {
  if (side_of(polys_[index].polygon, plane) != Side::both) return;
  NavPolygon front = polys_[index];
  front.polygon = cut_off(polys_[index].polygon, plane);
  if (plan_width(polys_[index].polygon) < seam_m) std::swap(front.polygon, polys_[index].polygon);
  add(std::move(front), Footing(footings_[index]));
}

void LoosePolygons::cut_along(const Rect& tile) {
  for (const Plane& line :
       {Plane{{1, 0, 0}, tile.min.x}, {{1, 0, 0}, tile.max.x}, {{0, 0, 1}, tile.min.y}, {{0, 0, 1}, tile.max.y}}) {
    for (std::size_t index = 0, count = polys_.size(); index < count; ++index) cut(index, line);
  }
}

void LoosePolygons::cut_along(std::span<const Chokepoint> chokepoints, double step_m) {
  std::vector<Box> boxes;
  boxes.reserve(chokepoints.size());
  for (const Chokepoint& chokepoint : chokepoints)
    boxes.push_back(stretched(bounds_of(std::array{chokepoint.from, chokepoint.to}), step_m, step_m));
  const BoxTree tree(boxes);
  // A piece that is cut off comes up again later.
  for (std::size_t index = 0; index < polys_.size(); ++index) {
    for (const std::uint32_t near : tree.touching(bounds_of(polys_[index].polygon))) {
      const auto& [from, to] = chokepoints[near];
      const Range shares = shares_over(polys_[index].polygon, from, to);
      if ((shares.high - shares.low) * plan_distance(from, to) > epsilon_m)
        cut(index, Plane::through(from, glm::normalize(right_of(to - from))));
    }
  }
}

std::vector<NavPolygon> LoosePolygons::joined(std::span<const NavPolygon> draped, double step_m) && {
  polys_.insert(polys_.end(), draped.begin(), draped.end());
  footings_.resize(polys_.size(), {Footing::Kind::floor});
  add_portals(polys_, footings_, step_m);
  return std::move(polys_);
}

}  // namespace underfoot
