#include "island/columns.hpp"

#include <array>
#include <tuple>

namespace underfoot {
namespace {

/// Keeps the lines off the round numbers where a designer's edges lie.
constexpr Vec2 line_shift{0.3183, 0.2718};

/// Calls `visit` with each line that passes through the triangle, and the height there.
template <typename Visit>
void rasterize(const Mesh& mesh, std::size_t triangle, double pitch, const Visit& visit) {
  std::array<Vec3, 3> corners{};
  for (int corner = 0; corner < 3; ++corner) {
    const Vec3 point = mesh.corner(triangle, corner);
    corners[corner] = {point.x / pitch - line_shift.x, point.y, point.z / pitch - line_shift.y};
  }
  // In this order an edge is walked the same way for both its triangles, so no line slips between them.
  std::ranges::sort(corners, {}, &Vec3::z);
  const auto at_row = [](const Vec3& from, const Vec3& to, int row) {
    return from + (to - from) * ((row - from.z) / (to.z - from.z));
  };
  for (auto row = static_cast<int>(floor_to_int(corners[0].z)) + 1; row <= corners[2].z; ++row) {
    Vec3 left = at_row(corners[0], corners[2], row);
    Vec3 right = row <= corners[1].z ? at_row(corners[0], corners[1], row) : at_row(corners[1], corners[2], row);
    if (left.x > right.x) std::swap(left, right);
    const double gradient = (right.y - left.y) / (right.x - left.x);
    for (auto column = static_cast<int>(floor_to_int(left.x)) + 1; column <= right.x; ++column) {
      visit(column, row, static_cast<float>(left.y + (column - left.x) * gradient));
    }
  }
}

}  // namespace

ColumnBlock ColumnBlock::under(const Box& bounds, double pitch, int margin) {
  const glm::ivec2 first = glm::ivec2(glm::floor(flatten(bounds.min) / pitch - line_shift)) - margin;
  return {first, glm::ivec2(glm::floor(flatten(bounds.max) / pitch - line_shift)) + margin + 1 - first};
}

Grid<Span> spans_of(const Mesh& hull, const ColumnBlock& block, double pitch) {
  Grid<Span> spans(block.count.x, block.count.y);
  for (std::size_t triangle = 0; triangle < hull.triangle_count(); ++triangle) {
    rasterize(hull, triangle, pitch, [&](int column, int row, float height) {
      Span& span = spans.at(column - block.first.x, row - block.first.y);
      span = {std::min(span.low, height), std::max(span.high, height)};
    });
  }
  return spans;
}

Columns::Columns(const Mesh& mesh, double pitch) : pitch_(pitch) {
  std::vector<std::tuple<int, int, float, float>> found;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    rasterize(mesh, triangle, pitch, [&](int column, int row, float height) {
      found.emplace_back(row, column, height, static_cast<float>(glm::normalize(mesh.face_normal(triangle)).y));
    });
  }
  std::ranges::sort(found);
  for (const auto& [row, column, height, facing] : found) {
    lines_.emplace_back(row, column);
    crossings_.push_back({height, facing});
  }
}

Grid<std::span<const Crossing>> Columns::window(const ColumnBlock& block) const {
  Grid<std::span<const Crossing>> lines(block.count.x, block.count.y);
  for (int row = 0; row < lines.rows; ++row) {
    const std::pair first(block.first.y + row, block.first.x);
    const std::pair end(first.first, first.second + lines.columns);
    for (auto at = std::ranges::lower_bound(lines_, first); at != lines_.end() && *at < end; ++at) {
      std::span<const Crossing>& line = lines.at(at->second - first.second, row);
      line = {line.empty() ? &crossings_[at - lines_.begin()] : line.data(), line.size() + 1};
    }
  }
  return lines;
}

}  // namespace underfoot
