#include "terrain/chunk_mesh.hpp"

#include "base/linear_color.hpp"

namespace underfoot {
namespace {

Vec2 smooth_gradient(const Heightfield& field, int column, int row, int reach) {
  const Grid<float>& heights = field.heights_m();
  const Vec3 across =
      field.sample(std::min(column + reach, heights.columns - 1), row) - field.sample(std::max(column - reach, 0), row);
  const Vec3 along =
      field.sample(column, std::min(row + reach, heights.rows - 1)) - field.sample(column, std::max(row - reach, 0));
  return std::isnan(across.y + along.y) ? Vec2(0) : Vec2(across.y / across.x, along.y / along.z);
}

}  // namespace

Mesh grid_vertices(const GroundLooks& looks, std::span<const int> columns, std::span<const int> rows,
                   const Vec2& origin) {
  const Heightfield& field = *looks.field;
  const int reach = std::max(1, (columns[1] - columns[0]) / 2);
  Mesh mesh;
  for (const int row : rows) {
    for (const int column : columns) {
      const Vec3 point = field.sample(column, row);
      GroundPoint ground = looks.surface->at(glm::min(flatten(point), field.bounds().max));
      ground.height = point.y;
      ground.gradient = smooth_gradient(field, column, row, reach);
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
