#include "crowd/crowd_ground.hpp"

#include "nav/modified_tiles.hpp"

namespace underfoot {
namespace {

/// One whose ground has been taken away is moved no further than this.
constexpr double furthest_rescue_m = 3;

}  // namespace

const decltype(NavModifiers::platforms)& CrowdGround::platforms() const {
  static const NavModifiers none;
  return (mesh && mesh->modified ? mesh->modified->modifiers() : none).platforms;
}

std::optional<NavPlace> CrowdGround::place_for(const Vec3& point) const {
  if (!mesh || mesh->is_unbuilt_at(point)) return std::nullopt;
  if (std::optional<NavPlace> place = query->locate(point)) return place;
  const std::optional<NavPlace> near = query->nearest_within(point, furthest_rescue_m);
  return near ? near : mesh->stand(point, world_limit_m, shut);
}

}  // namespace underfoot
