#include "nav/zones.hpp"

#include "base/groups.hpp"

namespace underfoot {

std::vector<std::uint32_t> zones_of(const std::vector<NavPolygon>& polys, bool by_gates) {
  Groups groups(polys.size());
  std::vector<std::uint32_t> zones(polys.size());
  for (std::uint32_t poly = 0; poly < polys.size(); ++poly) {
    for (const Portal& portal : polys[poly].portals) {
      if (!by_gates || polys[portal.beyond].gates == polys[poly].gates) groups.join(poly, portal.beyond);
    }
  }
  for (std::uint32_t poly = 0; poly < polys.size(); ++poly) zones[poly] = groups.of(poly);
  return zones;
}

}  // namespace underfoot
