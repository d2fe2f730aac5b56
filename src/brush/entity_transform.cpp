#include "brush/compile.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// Pitch, yaw and roll. Pitch is downward, as it is for everything but Quake's own models.
Vec3 angles_of(const Entity& entity) {
  if (const std::optional<Vec3> angles = entity.vector("angles")) return *angles;
  if (const std::optional<Vec3> mangle = entity.vector("mangle")) {
    // The light compiler and the intermission camera each have a convention of their own.
    if (entity.class_name().starts_with("light")) return {-mangle->y, mangle->x, mangle->z};
    return entity.class_name() == "info_intermission" ? *mangle * Vec3(-1, 1, 1) : *mangle;
  }
  const double angle = entity.number("angle").value_or(0);
  // These two stand for up and down.
  if (angle == -1 || angle == -2) return {angle == -1 ? -90 : 90, 0, 0};
  return {0, angle, 0};
}

Vec3 scale_of(const Entity& entity) {
  for (const char* key : {"modelscale_vec", "modelscale", "scale"}) {
    if (!entity.number(key)) continue;
    const Vec3 scale = MapSpace::turned(entity.vector(key).value_or(Vec3(*entity.number(key))));
    if (glm::all(glm::greaterThan(scale, Vec3(0)))) return glm::min(scale, 1e3);
  }
  return Vec3(1);
}

bool is_origin_brush(const CompiledBrush& brush) {
  return std::ranges::all_of(brush.sides, [](const BrushSide& side) {
    return lower_case(side.texture.substr(side.texture.find_last_of("/\\") + 1)) == "origin";
  });
}

}  // namespace

Transform transform_of(const Entity& entity, const MapSpace& space) {
  return Transform{rotation_deg(angles_of(entity)), space.to_world(entity.vector("origin").value_or(Vec3(0)))} *
         scaling(scale_of(entity));
}

Transform spawn_transform_of(const CompiledEntity& compiled, const MapSpace& space) {
  if (compiled.entity.class_name() == "worldspawn") return {};
  if (compiled.brushes.empty()) return transform_of(compiled.entity, space) * scaling({-1, 1, -1});
  const auto origin = std::ranges::find_if(compiled.brushes, is_origin_brush);
  return {.origin =
              (origin != compiled.brushes.end() ? bounds_of(origin->polytope.points) : compiled.bounds()).centre()};
}

}  // namespace underfoot
