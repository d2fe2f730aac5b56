#include "reference/sight.hpp"

namespace underfoot::test {

Sight::Sight(const std::vector<NavPolygon>& polys) : starts_{0}, is_entered_(polys.size()) {
  for (const NavPolygon& poly : polys) {
    for (const Portal& portal : poly.portals)
      doors_.push_back({flatten(portal.from), flatten(portal.to), portal.beyond});
    starts_.push_back(static_cast<std::uint32_t>(doors_.size()));
  }
}

}  // namespace underfoot::test
