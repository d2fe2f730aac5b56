#pragma once

#include "geometry/bounds_tree.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

/// Says which piece or barrier is where. The solids must outlive it.
class NamedSolids {
 public:
  explicit NamedSolids(std::span<const Solid> solids);

  /// Of a solid within about `reach_m`. Empty if there is none that has a name.
  [[nodiscard]] std::string name_near(const Vec3& point, double reach_m) const;

  struct Footing {
    const Solid* barrier = nullptr;
    /// The part of the polygon that is on it.
    Polygon polygon;
  };
  [[nodiscard]] std::vector<Footing> barriers_under(const NavPolygon& poly) const;

 private:
  std::vector<const Solid*> named_;
  BoxTree named_tree_;
  /// The faces of barriers that are not upright.
  std::vector<std::pair<const Solid*, Face>> tops_;
  BoxTree top_tree_;
};

}  // namespace underfoot
