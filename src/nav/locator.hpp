#pragma once

#include "nav/air.hpp"
#include "nav/nav_mesh.hpp"

namespace underfoot {

/// Finds polygons by position. The air and the mesh must outlive it.
class Locator {
 public:
  using Filter = std::function<bool(std::uint32_t poly)>;

  Locator(const Air& air, const NavMesh& mesh);

  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  /// The spot on `poly` that is nearest in plan, slightly inside it.
  [[nodiscard]] NavPoint spot_on(std::uint32_t poly, const Vec3& point) const;
  /// The nearest spot within `reach` of `point`, on a polygon that `accepts` lets pass.
  [[nodiscard]] std::optional<NavPoint> nearest(const Vec3& point, double reach, const Filter& accepts) const;
  /// Where an agent put at `point` stands: on the ground at most `fall` below, and out from any wall.
  [[nodiscard]] std::optional<NavPoint> stand(const Vec3& point, double fall, const Filter& accepts) const;

 private:
  [[nodiscard]] std::optional<NavPoint> stand_on(const Patch& patch, const Vec3& foot, const Filter& accepts) const;

  const Air* air_;
  const NavMesh* mesh_;
  BoxTree tree_;
};

/// As a plain function in a Filter, its type would be among what the macOS library exports.
inline constexpr auto any_poly = [](std::uint32_t /*poly*/) { return true; };

}  // namespace underfoot
