#include "world/shading.hpp"

#include "world/canvas.hpp"

namespace underfoot {

Color shade(const Surface& surface, const Biomes& biomes, const Vec2& point) {
  const GroundPoint ground = surface.at(point);
  if (!ground.exists()) return paper;
  const Color color = biomes.color_at(point, ground, 0);
  const Vec3 normal = glm::normalize(Vec3(-ground.gradient.x, 1, -ground.gradient.y));
  const double light = glm::dot(normal, Vec3(-0.5, 0.7, -0.5)) - 0.7;
  const Color lit =
      light < 0 ? mix(color, {20, 24, 44}, std::min(-light, 0.75)) : mix(color, {255, 252, 235}, light * 1.2);
  const double depth_m = ground.water_depth_m;
  if (depth_m == 0) return lit;
  return mix(mix(lit, {84, 150, 196}, std::min(0.7 + depth_m, 1.0)), {22, 58, 110}, depth_m / (depth_m + 9));
}

}  // namespace underfoot
