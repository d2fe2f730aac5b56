#include "nav/tiled_level.hpp"

#include "nav/ground_cover.hpp"
#include "nav/navigation.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

TileGrid TileGrid::over(const Heightfield* ground, double side_m) {
  if (ground == nullptr || !can_drape(*ground)) return {Vec2(0), Vec2(side_m)};
  return {ground->bounds().min, glm::max(glm::round(side_m * ground->samples_per_m()), 1.0) / ground->samples_per_m()};
}

TiledLevel as_one_tile(NavScene scene) {
  const auto shared = std::make_shared<const NavScene>(std::move(scene));
  return {{}, Rect::everywhere(), [shared](const Rect& /*region*/) { return TileScene{*shared}; }};
}

TiledLevel scaled(TiledLevel level, const Vec3& scale, double tile_m) {
  if (scale == Vec3(1)) return level;
  const Vec2 in_plan = flatten(scale);
  const auto stretch = [&](const std::shared_ptr<const Heightfield>& field) -> std::shared_ptr<const Heightfield> {
    if (!field) return nullptr;
    const auto raise = [factor = scale.y](HeightPatch& patch) {
      for (float& height : patch.heights_m.values) height = static_cast<float>(height * factor);
      return true;
    };
    return std::make_shared<Heightfield>(
        field->changed(raise, {field->bounds().min * in_plan, field->bounds().max * in_plan}));
  };
  const TileScene corner = level.scene_in({Vec2(0), Vec2(0)});
  const auto ground = stretch(corner.ground);
  return {level.grid == TileGrid() ? level.grid : TileGrid::over(ground.get(), tile_m),
          Rect{level.bounds.min * in_plan, level.bounds.max * in_plan}.clipped(Rect::everywhere()),
          [=, water = stretch(corner.water), unscaled = std::move(level.scene_in)](const Rect& region) {
            return TileScene{transformed(unscaled({region.min / in_plan, region.max / in_plan}).scene, scaling(scale)),
                             ground, water};
          }};
}

NavScene whole_scene(const TiledLevel& level, const Rect& region) {
  if (const TileScene corner = level.scene_in({region.min, region.min}); corner.ground) {
    const Vec2 squares = region.clipped(corner.ground->bounds()).size() * corner.ground->samples_per_m();
    require_at_most("", 2 * squares.x * squares.y, whole_ground_limit_triangles, "triangles of ground",
                    "choose a smaller part with --region");
  }
  TileScene whole = level.scene_in(region);
  cover_ground(whole, region, region, {}, {}, {});
  return std::move(whole.scene);
}

}  // namespace underfoot
