#pragma once

#include "nav/route.hpp"

namespace underfoot {

/// For each polygon, the least polygon that its portals lead to in the end. With `by_gates`, none passes a gate's edge.
std::vector<std::uint32_t> zones_of(const std::vector<NavPolygon>& polys, bool by_gates);

/// Which polygons lead to which. Ground that is joined with no link or gate between is one zone, so there are few.
class Zones {
 public:
  explicit Zones(const NavMesh& mesh);

  [[nodiscard]] bool leads(std::uint32_t from_poly, std::uint32_t to_poly, const Shutters& shutters) const;

 private:
  struct Way {
    std::uint32_t to = 0;
    /// Those of the link, and those of the zone that it leads to.
    std::vector<std::uint32_t> gates;

    auto operator<=>(const Way&) const = default;
  };

  std::vector<std::uint32_t> zone_of_;
  std::vector<std::vector<Way>> ways_;
};

}  // namespace underfoot
