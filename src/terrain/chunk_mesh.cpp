#include "terrain/chunk_mesh.hpp"

#include "base/linear_color.hpp"

namespace underfoot {
namespace {

Vec3 point_of(const Heightfield& field, const HeightPatch& patch, const glm::ivec2& sample) {
  const glm::ivec2 index = patch.index_of(glm::clamp(sample, glm::ivec2(0), patch.last));
  const Vec2 point = field.position(patch.sample_of(index));
  return {point.x, patch.heights_m.at(index.x, index.y), point.y};
}

Vec2 smooth_gradient(const Heightfield& field, const HeightPatch& patch, const glm::ivec2& sample, int reach) {
  const auto change = [&](const glm::ivec2& step) {
    return point_of(field, patch, sample + step) - point_of(field, patch, sample - step);
  };
  const Vec3 across = change({reach, 0});
  const Vec3 along = change({0, reach});
  return std::isnan(across.y + along.y) ? Vec2(0) : Vec2(across.y / across.x, along.y / along.z);
}

}  // namespace

GroundVertices::GroundVertices(const GroundLooks& looks, const glm::ivec2& low, const glm::ivec2& high, int lod,
                               int reach, const Vec2& origin)
    : looks_(looks), reach_(reach), origin_(origin), heights_(looks.field->read(low - reach, high + reach, lod)) {
  if (looks.water == nullptr) return;
  levels_ = looks.water->levels.read(low, high, lod);
  distances_ = looks.water->distances.read(low, high, lod);
}

std::uint32_t GroundVertices::add(const glm::ivec2& sample) {
  const Vec3 point = point_of(*looks_.field, heights_, sample);
  GroundPoint ground{point.y, smooth_gradient(*looks_.field, heights_, sample, reach_)};
  if (looks_.water != nullptr) add_water_to(ground, levels_.at(sample), [&] { return distances_.at(sample); });
  mesh.positions.emplace_back(point - Vec3(origin_.x, 0, origin_.y));
  mesh.normals.emplace_back(glm::normalize(Vec3(-ground.gradient.x, 1, -ground.gradient.y)));
  mesh.colors.push_back(
      linear(looks_.biomes->color_at(flatten(point), ground, 1.4 * reach_ / looks_.field->samples_per_m().x)));
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

Mesh grid_mesh(const GroundLooks& looks, std::span<const int> columns, std::span<const int> rows, const Vec2& origin) {
  GroundVertices vertices(looks, {columns.front(), rows.front()}, {columns.back(), rows.back()}, 0,
                          std::max(1, (columns[1] - columns[0]) / 2), origin);
  for (const int row : rows) {
    for (const int column : columns) vertices.add({column, row});
  }
  const std::vector<glm::vec3>& points = vertices.mesh.positions;
  std::vector<std::uint32_t> indices;
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (!std::isnan(points[a].y + points[b].y + points[c].y)) indices.insert(indices.end(), {a, b, c});
  };
  const auto width = static_cast<std::uint32_t>(columns.size());
  for (std::uint32_t at = 0; at + width < points.size(); ++at) {
    if (at % width == width - 1) continue;
    add_triangle(at, at + width, at + 1);
    add_triangle(at + 1, at + width, at + width + 1);
  }
  return with_indices(vertices.mesh, indices);
}

}  // namespace underfoot
