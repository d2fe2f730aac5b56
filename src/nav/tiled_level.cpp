#include "nav/tiled_level.hpp"

#include "geometry/plan.hpp"
#include "nav/ground_cover.hpp"
#include "nav/link_extent.hpp"
#include "nav/navigation.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

TileGrid TileGrid::over(const Heightfield* ground, double side_m) {
  if (ground == nullptr || !can_drape(*ground)) return {Vec2(0), Vec2(side_m)};
  return {ground->bounds().min, glm::max(glm::round(side_m * ground->samples_per_m()), 1.0) / ground->samples_per_m()};
}

void add_link_spans(const NavScene& scene, std::vector<LinkSpan>& spans) {
  for (const OffMeshLink& link : scene.links) {
    const bool is_teleporter = link.kind == LinkKind::teleporter;
    const Rect exit = is_teleporter ? Rect::around(flatten(link.to), 4) : extent_of(link);
    spans.push_back({plan_of(link.from), exit, is_teleporter});
    if (link.two_way) spans.push_back({exit, extent_of(link), is_teleporter});
  }
}

TiledLevel as_one_tile(NavScene scene) {
  const auto links = std::make_shared<std::vector<LinkSpan>>();
  add_link_spans(scene, *links);
  const auto shared = std::make_shared<const NavScene>(std::move(scene));
  return {{}, Rect::everywhere(), [shared](const Rect& /*region*/) { return TileScene{*shared}; }, links};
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
  const auto links = std::make_shared<std::vector<LinkSpan>>(*level.links);
  for (LinkSpan& link : *links) {
    for (Rect* end : {&link.from, &link.to}) *end = {end->min * in_plan, end->max * in_plan};
  }
  return {level.grid == TileGrid() ? level.grid : TileGrid::over(ground.get(), tile_m),
          Rect{level.bounds.min * in_plan, level.bounds.max * in_plan}.clipped(Rect::everywhere()),
          [=, water = stretch(corner.water), unscaled = std::move(level.scene_in)](const Rect& region) {
            TileScene own = unscaled({region.min / in_plan, region.max / in_plan});
            TileScene tile{transformed(std::move(own.scene), scaling(scale)), ground, water};
            tile.is_whole = own.is_whole;
            if (!own.kind_at) return tile;
            tile.kind_at = [=, kind_at = std::move(own.kind_at)](const Vec2& point) {
              GroundKind kind = kind_at(point / in_plan);
              kind.height_m *= scale.y;
              return kind;
            };
            return tile;
          },
          links};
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
