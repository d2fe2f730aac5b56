#include "underfoot/terrain/ground.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/triangle_surface.hpp"

namespace underfoot {
namespace {

constexpr std::size_t chunk_squares = 128;

/// The first and last sample along `axis` of the squares that touch `region`.
std::array<int, 2> sample_span(const Heightfield& field, const Rect& region, int axis) {
  const Rect bounds = field.bounds();
  const double last = (axis == 0 ? field.heights_m().columns : field.heights_m().rows) - 1;
  const auto position = [&](double at) {
    return std::clamp((at - bounds.min[axis]) / bounds.size()[axis] * last, 0.0, last);
  };
  return {static_cast<int>(position(region.min[axis])), static_cast<int>(std::ceil(position(region.max[axis])))};
}

std::vector<int> drawn_samples(const Heightfield& field, const Rect& region, int axis) {
  const auto [first, last] = sample_span(field, region, axis);
  const int stride = (last - first - 1) / (drawn_samples_limit - 1) + 1;
  std::vector<int> samples;
  for (int sample = first; sample < last; sample += stride) samples.push_back(sample);
  samples.push_back(last);
  return samples;
}

Vec2 smooth_gradient(const Heightfield& field, int column, int row) {
  const Grid<float>& heights = field.heights_m();
  const Vec3 across =
      field.sample(std::min(column + 1, heights.columns - 1), row) - field.sample(std::max(column - 1, 0), row);
  const Vec3 along =
      field.sample(column, std::min(row + 1, heights.rows - 1)) - field.sample(column, std::max(row - 1, 0));
  return std::isnan(across.y + along.y) ? Vec2(0) : Vec2(across.y / across.x, along.y / along.z);
}

glm::vec4 linear(const Color& color) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (std::size_t level = 0; level < values.size(); ++level) {
      const float share = static_cast<float>(level) / 255;
      values[level] = share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
    }
    return values;
  }();
  return {table[color.red], table[color.green], table[color.blue], 1};
}

Mesh draw_chunk(const Heightfield& field, const Biomes& biomes, std::span<const int> columns, std::span<const int> rows,
                const Vec2& origin) {
  Mesh mesh;
  for (const int row : rows) {
    for (const int column : columns) {
      const Vec3 point = field.sample(column, row);
      const Vec2 gradient = smooth_gradient(field, column, row);
      mesh.positions.emplace_back(point - Vec3(origin.x, 0, origin.y));
      mesh.normals.emplace_back(glm::normalize(Vec3(-gradient.x, 1, -gradient.y)));
      mesh.colors.push_back(linear(biomes.color(biomes.at(flatten(point), {point.y, gradient}))));
    }
  }
  std::vector<std::uint32_t> indices;
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (std::isnan(mesh.positions[a].y + mesh.positions[b].y + mesh.positions[c].y)) return;
    indices.insert(indices.end(), {a, b, c});
  };
  const auto width = static_cast<std::uint32_t>(columns.size());
  for (std::uint32_t at = 0; at + width < mesh.positions.size(); ++at) {
    if (at % width == width - 1) continue;
    add_triangle(at, at + width, at + 1);
    add_triangle(at + 1, at + width, at + width + 1);
  }
  return with_indices(mesh, indices);
}

std::vector<Model> draw_chunks(const Heightfield& field, const Biomes& biomes, const Rect& region, const Vec2& origin) {
  const std::vector<int> columns = drawn_samples(field, region, 0);
  const std::vector<int> rows = drawn_samples(field, region, 1);
  const auto chunk_of = [](std::span<const int> samples, std::size_t first) {
    return samples.subspan(first, std::min(chunk_squares + 1, samples.size() - first));
  };
  std::vector<Model> chunks;
  for (std::size_t row = 0; row + 1 < rows.size(); row += chunk_squares) {
    for (std::size_t column = 0; column + 1 < columns.size(); column += chunk_squares) {
      Mesh mesh = draw_chunk(field, biomes, chunk_of(columns, column), chunk_of(rows, row), origin);
      if (mesh.indices.empty()) continue;
      chunks.push_back({fmt::format("ground_{}_{}", column / chunk_squares, row / chunk_squares), {{std::move(mesh)}}});
    }
  }
  return chunks;
}

}  // namespace

Ground::Ground() : surface_(std::make_shared<FlatSurface>()) {}

Ground::Ground(Heightfield heightfield) : heightfield_(std::make_shared<Heightfield>(std::move(heightfield))) {
  surface_ = heightfield_;
  solid_ = {heightfield_};
}

Ground::Ground(Model model) : model_(std::make_shared<Model>(std::move(model))) {
  const auto triangles = std::make_shared<const TriangleSurface>(shape_of(*model_));
  surface_ = triangles;
  solid_ = {triangles};
}

bool Ground::is_drawn_exactly(const Rect& region) const {
  return !heightfield_ || std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    const auto [first, last] = sample_span(*heightfield_, region, axis);
    return last - first < drawn_samples_limit;
  });
}

std::vector<Model> Ground::draw(const Biomes& biomes, const Rect& region, const Vec2& origin) const {
  if (heightfield_) return draw_chunks(*heightfield_, biomes, region, origin);
  if (model_) {
    Model moved = *model_;
    for (Part& part : moved.parts) part.mesh = transformed(std::move(part.mesh), {.origin = {-origin.x, 0, -origin.y}});
    return {std::move(moved)};
  }
  // Flat ground needs vertices only to show where its biomes change.
  const int samples = biomes.all().size() > 1 ? 513 : 2;
  return draw_chunks(Heightfield({samples, samples}, region), biomes, region, origin);
}

}  // namespace underfoot
