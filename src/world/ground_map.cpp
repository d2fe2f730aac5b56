#include "world/ground_map.hpp"

#include "terrain/layers/cover.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// From half a metre to one.
double step_for(double spacing_m) {
  return spacing_m < 0.5 ? spacing_m * std::ceil(0.5 / spacing_m) : spacing_m / std::ceil(spacing_m - 1e-3);
}

/// What a mix of biomes comes to.
struct Look {
  glm::vec4 color{0};  ///< Its alpha is the share that has a material.
  double grass = 0;
  double grass_height_m = GroundMaterial().grass_height_m;
};

Look look_of(const Biomes& biomes, const BiomeMix& mix, std::span<const glm::vec3> colors) {
  Look look;
  double heights_m = 0;
  for (const auto& [biome, share] : mix.parts) {
    const std::optional<GroundMaterial>& material = biomes.all()[biome].material;
    if (biome < colors.size()) look.color += glm::vec4(colors[biome], material ? 1 : 0) * static_cast<float>(share);
    if (!material) continue;
    look.grass += material->grass * share;
    heights_m += material->grass_height_m * (material->grass * share);
  }
  if (look.grass > 0) look.grass_height_m = heights_m / look.grass;
  return look;
}

/// What paint and exclusions leave of the biomes' grass.
double grass_at(const Ground& ground, const Scatter* scatter, const Vec3& at, double grass) {
  if (ground.layers()) grass = density_at(*ground.layers(), flatten(at), "grass", grass);
  return grass == 0 || (scatter != nullptr && scatter->is_left_bare(at)) ? 0 : grass;
}

}  // namespace

GroundMap map_ground(const World& world, const Vec2& middle, double reach_m, std::span<const glm::vec3> colors) {
  const Ground& ground = world.ground;
  GroundMap map;
  if (const auto& field = ground.heightfield()) {
    map.origin = field->bounds().min;
    map.step_m = {step_for(1 / field->samples_per_m().x), step_for(1 / field->samples_per_m().y)};
  }
  map.origin += glm::floor((middle - reach_m - map.origin) / map.step_m) * map.step_m;
  const glm::ivec2 size = glm::ivec2(2 * reach_m / map.step_m) + 3;
  const auto point_at = [&](int column, int row) { return map.origin + Vec2(column, row) * map.step_m; };
  Grid<GroundPoint> points(size.x, size.y);
  for (int index = 0; index < size.x * size.y; ++index)
    points.values[index] = ground.surface()->at(point_at(index % size.x, index / size.x));

  const WorldRule& rule = world.description().rule;
  const Biomes biomes(rule.biomes, rule.seed, ground.layers());
  const Scatter* scatter = world.has_surface("ground") ? &world.scatter_on("ground") : nullptr;
  map.texels = {size.x, size.y, {GroundMap::nothing_m, GroundMap::nothing_m}};
  map.colors = {size.x, size.y, Rgba(0)};
  for (int row = 1; row + 1 < size.y; ++row) {
    throw_if_job_cancelled();
    for (int column = 1; column + 1 < size.x; ++column) {
      GroundPoint own = points.at(column, row);
      if (!own.exists()) continue;
      const Vec2 rise(points.at(column + 1, row).height - points.at(column - 1, row).height,
                      points.at(column, row + 1).height - points.at(column, row - 1).height);
      if (!std::isnan(rise.x + rise.y)) own.gradient = rise / (2.0 * map.step_m);
      const Vec2 point = point_at(column, row);
      const Look look = look_of(biomes, biomes.mix_at(point, own, biome_blur_samples * map.step_m.x), colors);
      GroundMap::Texel& texel = map.texels.at(column, row);
      texel = {static_cast<float>(own.height), GroundMap::nothing_m, 0, static_cast<float>(look.grass_height_m)};
      map.colors.at(column, row) = rgba_of(look.color, look.color.w);
      if (own.water_depth_m > 0) {
        texel.water_level_m = static_cast<float>(own.height + own.water_depth_m);
      } else {
        texel.grass = static_cast<float>(grass_at(ground, scatter, {point.x, own.height, point.y}, look.grass));
      }
    }
  }
  return map;
}

}  // namespace underfoot
