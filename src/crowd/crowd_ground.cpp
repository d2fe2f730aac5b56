#include "crowd/crowd_ground.hpp"

#include "geometry/plan.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/slide.hpp"

namespace underfoot {
namespace {

/// One whose ground has been taken away is moved no further than this.
constexpr double furthest_rescue_m = 3;
constexpr int rescue_rings = 12;
constexpr int rescue_directions = 12;

/// From a place that an obstacle or a shut gate has taken, to the nearest that is left and no wall away.
std::optional<NavPlace> way_out(const CrowdGround& ground, const TiledNavMesh& bare, const NavPlace& covered) {
  const auto reached_by = [&](const Vec2& motion) {
    NavPlace place = covered;
    slide(bare, {}, place, motion);
    return place.spot.at;
  };
  const std::optional<NavPlace> nearest = ground.query->nearest_within(covered.spot.at, furthest_rescue_m);
  if (!nearest || plan_distance(reached_by(flatten(nearest->spot.at - covered.spot.at)), nearest->spot.at) < 0.05)
    return nearest;
  for (int ring = 1; ring <= rescue_rings; ++ring) {
    for (int direction = 0; direction < rescue_directions; ++direction) {
      const double angle = 2 * std::numbers::pi * direction / rescue_directions;
      const Vec3 at = reached_by(Vec2(std::cos(angle), std::sin(angle)) * (furthest_rescue_m * ring / rescue_rings));
      if (std::optional<NavPlace> place = ground.mesh->stand(at, 0.05, ground.shut)) return place;
    }
  }
  return std::nullopt;
}

}  // namespace

const decltype(NavModifiers::platforms)& CrowdGround::platforms() const {
  static const NavModifiers none;
  return (mesh && mesh->modified ? mesh->modified->modifiers() : none).platforms;
}

std::optional<NavPlace> CrowdGround::place_for(const Vec3& point) const {
  if (!mesh || mesh->is_unbuilt_at(point)) return std::nullopt;
  const std::optional<NavPlace> located = query->locate(point);
  if (located && plan_distance(located->spot.at, point) < seam_m) return located;
  const TiledNavMesh& bare = mesh->modified ? *mesh->modified->base() : *mesh;
  const std::optional<NavPlace> covered = bare.stand(point, bare.agent.step_m);
  if (covered && plan_distance(covered->spot.at, point) < seam_m) return way_out(*this, bare, *covered);
  if (located) return located;
  const std::optional<NavPlace> near = query->nearest_within(point, furthest_rescue_m);
  return near ? near : mesh->stand(point, world_limit_m, shut);
}

}  // namespace underfoot
