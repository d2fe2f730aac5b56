#include "piece/checks.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {
namespace {

constexpr int pixels = 96;

double wedge(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// Sets `bit` in each pixel whose centre the shape covers, seen along z. The picture spans `frame`.
void draw_outline(const Mesh& shape, const Box& frame, unsigned bit, Grid<unsigned>& picture) {
  const Vec2 scale = Vec2(pixels) / glm::max(Vec2(frame.size()), 1e-9);
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const auto corner = [&](int which) { return Vec2(shape.corner(triangle, which) - frame.min) * scale - 0.5; };
    const Vec2 a = corner(0);
    const Vec2 b = corner(1);
    const Vec2 c = corner(2);
    const double area = wedge(b - a, c - a);
    const glm::ivec2 first = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0);
    const glm::ivec2 last = glm::min(glm::floor(glm::max(a, glm::max(b, c))), pixels - 1.0);
    for (int row = first.y; row <= last.y && area != 0; ++row) {
      for (int column = first.x; column <= last.x; ++column) {
        const Vec2 at(column, row);
        const Vec3 sides = Vec3(wedge(b - a, at - a), wedge(c - b, at - b), wedge(a - c, at - c)) * area;
        if (std::min({sides.x, sides.y, sides.z}) >= 0) picture.at(column, row) |= bit;
      }
    }
  }
}

}  // namespace

double outline_overlap(const Mesh& first, const Mesh& second) {
  double sum = 0;
  int views = 0;
  for (const Vec3& degrees :
       {Vec3(0), Vec3(0, 36, 0), Vec3(0, 72, 0), Vec3(0, 108, 0), Vec3(0, 144, 0), Vec3(90, 0, 0)}) {
    const Mesh one = transformed(first, {rotation_deg(degrees)});
    const Mesh other = transformed(second, {rotation_deg(degrees)});
    Box frame = bounds_of(one);
    frame.include(bounds_of(other));
    Grid<unsigned> picture(pixels, pixels);
    draw_outline(one, frame, 1, picture);
    draw_outline(other, frame, 2, picture);
    const auto either = std::ssize(picture.values) - std::ranges::count(picture.values, 0U);
    if (either == 0) continue;
    sum += static_cast<double>(std::ranges::count(picture.values, 3U)) / static_cast<double>(either);
    ++views;
  }
  return views > 0 ? sum / views : 1;
}

}  // namespace underfoot
