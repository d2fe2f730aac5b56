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

Mesh grid_vertices(const GroundLooks& looks, std::span<const int> columns, std::span<const int> rows, int lod,
                   const Vec2& origin) {
  const Heightfield& field = *looks.field;
  const int reach = std::max(1 << lod, (columns[1] - columns[0]) / 2);
  const glm::ivec2 low(columns.front(), rows.front());
  const glm::ivec2 high(columns.back(), rows.back());
  const HeightPatch heights = field.read(low - reach, high + reach, lod);
  const HeightPatch levels = looks.water != nullptr ? looks.water->levels.read(low, high, lod) : HeightPatch();
  const HeightPatch distances = looks.water != nullptr ? looks.water->distances.read(low, high, lod) : HeightPatch();
  Mesh mesh;
  for (const int row : rows) {
    for (const int column : columns) {
      const glm::ivec2 sample(column, row);
      const Vec3 point = point_of(field, heights, sample);
      GroundPoint ground{point.y, smooth_gradient(field, heights, sample, reach)};
      if (looks.water != nullptr) add_water_to(ground, levels.at(sample), [&] { return distances.at(sample); });
      mesh.positions.emplace_back(point - Vec3(origin.x, 0, origin.y));
      mesh.normals.emplace_back(glm::normalize(Vec3(-ground.gradient.x, 1, -ground.gradient.y)));
      mesh.colors.push_back(linear(looks.biomes->color(looks.biomes->at(flatten(point), ground))));
    }
  }
  return mesh;
}

Mesh with_grid_triangles(const Mesh& vertices, std::size_t width, std::span<const std::uint32_t> moved) {
  std::vector<std::uint32_t> indices;
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a == b || b == c || a == c) return;
    if (std::isnan(vertices.positions[a].y + vertices.positions[b].y + vertices.positions[c].y)) return;
    indices.insert(indices.end(), {a, b, c});
  };
  for (std::size_t at = 0; at + width < moved.size(); ++at) {
    if (at % width == width - 1) continue;
    add_triangle(moved[at], moved[at + width], moved[at + 1]);
    add_triangle(moved[at + 1], moved[at + width], moved[at + width + 1]);
  }
  return with_indices(vertices, indices);
}

}  // namespace underfoot
