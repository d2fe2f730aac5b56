#include "underfoot/nav/tiled_level.hpp"

#include "nav/ground_cover.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/nav/navigation.hpp"

namespace underfoot {

TileGrid TileGrid::over(const Heightfield* ground, double side_m) {
  if (ground == nullptr || !can_drape(*ground)) return {Vec2(0), Vec2(side_m)};
  return {ground->bounds().min, glm::max(glm::round(side_m * ground->samples_per_m()), 1.0) / ground->samples_per_m()};
}

TiledLevel as_one_tile(NavScene scene) {
  const auto shared = std::make_shared<const NavScene>(std::move(scene));
  return {{}, Rect::everywhere(), [shared](const Rect& /*region*/) { return TileScene{*shared}; }};
}

NavScene whole_scene(const TiledLevel& level, const Rect& region) {
  if (const TileScene corner = level.scene_in({region.min, region.min}); corner.ground) {
    const Vec2 squares = region.clipped(corner.ground->bounds()).size() * corner.ground->samples_per_m();
    require_at_most("", 2 * squares.x * squares.y, whole_ground_limit_triangles, "triangles of ground",
                    "choose a smaller part with --region");
  }
  TileScene whole = level.scene_in(region);
  cover_ground(whole, region, region, {}, {});
  return std::move(whole.scene);
}

}  // namespace underfoot
