#include "terrain/currents.hpp"

#include "terrain/layers/layer_stack.hpp"
#include "terrain/water.hpp"

namespace underfoot {
namespace {

/// A river's line zigzags from sample to sample, so its way is taken over this many points to each side.
constexpr std::size_t way_points = 5;

/// Each of `sums` is a sum of weighted velocities, and then of their weights.
void add_river(const Heightfield& field, const HeightPatch& patch, std::span<const Vec3> line,
               const std::function<double(std::size_t)>& width_at, Grid<glm::vec3>& sums) {
  const Rect bounds = bounds_of(field, patch);
  for (std::size_t index = 0; index < line.size(); ++index) {
    const Vec2 middle = flatten(line[index]);
    const double reach_m = 0.75 * width_at(index) + 2 / field.samples_per_m().x;
    if (!bounds.touches(Rect::around(middle, reach_m))) continue;
    const Vec3 way = line[std::min(index + way_points, line.size() - 1)] - line[index - std::min(index, way_points)];
    const double length_m = std::max(glm::length(flatten(way)), 1e-6);
    const Vec2 velocity = flatten(way) / length_m * std::min(0.5 + 4 * std::sqrt(std::abs(way.y) / length_m), 3.0);
    for_each_sample(field, patch, Rect::around(middle, reach_m), [&](int column, int row, const Vec2& point) {
      const double weight = std::max(1 - length_squared(point - middle) / (reach_m * reach_m), 0.0);
      sums.at(column, row) += glm::vec3(Vec3(velocity, 1) * weight);
    });
  }
}

}  // namespace

Grid<glm::vec2> currents_over(const Ground& ground, const HeightPatch& patch) {
  const Heightfield& field = *ground.heightfield();
  Grid<glm::vec3> sums(patch.heights_m.columns, patch.heights_m.rows, glm::vec3(0));
  if (const std::shared_ptr<const Water>& water = ground.unshaped().water()) {
    for (const River& river : water->rivers)
      add_river(field, patch, river.points, [&](std::size_t index) { return river.widths_m[index]; }, sums);
  }
  for (std::size_t index = 0; ground.layers() && index < ground.layers()->entries().size(); ++index) {
    const LayerStack::Entry& entry = ground.layers()->entries()[index];
    if (!entry.laid || entry.layer->kind != Layer::Kind::river || !entry.laid->touches(bounds_of(field, patch)))
      continue;
    std::vector<Vec3> line = entry.laid->line();
    if (line.front().y < line.back().y) std::ranges::reverse(line);
    add_river(field, patch, line, [&](std::size_t /*index*/) { return entry.layer->width_m; }, sums);
  }
  Grid<glm::vec2> currents(sums.columns, sums.rows);
  std::ranges::transform(sums.values, currents.values.begin(),
                         [](const glm::vec3& sum) { return glm::vec2(sum) / std::max(sum.z, 1.0F); });
  return currents;
}

}  // namespace underfoot
