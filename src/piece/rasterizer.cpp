#include "piece/rasterizer.hpp"

#include "base/linear_color.hpp"

namespace underfoot {
namespace {

using glm::vec2;
using glm::vec3;

float wedge(const vec2& a, const vec2& b) { return a.x * b.y - a.y * b.x; }

template <typename Value>
Value between(const std::vector<Value>& values, const std::uint32_t* corners, const vec3& shares) {
  return values[corners[0]] * shares.x + values[corners[1]] * shares.y + values[corners[2]] * shares.z;
}

Rgba texel_at(const Texels& texture, const vec2& uv) {
  const glm::ivec2 at(glm::fract(uv) * vec2(texture.columns, texture.rows));
  return texture.at(std::clamp(at.x, 0, texture.columns - 1), std::clamp(at.y, 0, texture.rows - 1));
}

/// `points` has each vertex's column, row and depth.
void draw_triangle(const PaintedPart& part, std::size_t triangle, std::span<const vec3> points,
                   Grid<Fragment>& picture) {
  const Mesh& mesh = part.mesh;
  const std::uint32_t* corners = &mesh.indices[3 * triangle];
  const vec2 a = points[corners[0]];
  const vec2 b = points[corners[1]];
  const vec2 c = points[corners[2]];
  const float area = wedge(b - a, c - a);
  if (area == 0) return;
  const vec3 depths(points[corners[0]].z, points[corners[1]].z, points[corners[2]].z);
  const vec3 per_column = vec3(b.y - c.y, c.y - a.y, a.y - b.y) / area;
  const glm::ivec2 first = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0F);
  const glm::ivec2 last = glm::min(glm::floor(glm::max(a, glm::max(b, c))), static_cast<float>(picture.rows - 1));
  const bool has_texture = part.texture && !mesh.uvs.empty();
  for (int row = first.y; row <= last.y; ++row) {
    const vec2 start(first.x, row);
    vec3 shares = vec3(wedge(c - b, start - b), wedge(a - c, start - c), wedge(b - a, start - a)) / area;
    for (int column = first.x; column <= last.x; ++column, shares += per_column) {
      if (std::min({shares.x, shares.y, shares.z}) < -1e-5F) continue;
      Fragment& fragment = picture.at(column, row);
      const float depth = glm::dot(shares, depths);
      if (depth <= fragment.depth) continue;
      const Rgba texel = has_texture ? texel_at(*part.texture, between(mesh.uvs, corners, shares)) : Rgba(255);
      if (static_cast<float>(texel.w) * part.tint.w < 255 * part.cutoff) continue;
      fragment.depth = depth;
      fragment.color = linear({texel.x, texel.y, texel.z}) * part.tint;
      if (!mesh.colors.empty()) fragment.color *= vec3(between(mesh.colors, corners, shares));
      fragment.normal =
          mesh.normals.empty() ? vec3(mesh.face_normal(triangle)) : between(mesh.normals, corners, shares);
    }
  }
}

}  // namespace

Mat3 view_from(const Vec3& direction) {
  const Vec3 back = glm::normalize(direction);
  const Vec3 right = back.y > 0.9999 ? Vec3(1, 0, 0) : glm::normalize(Vec3(back.z, 0, -back.x));
  return {right, glm::cross(back, right), back};
}

Grid<Fragment> rasterize(std::span<const PaintedPart> parts, const Mat3& view, const Vec3& middle, double radius_m,
                         int side_px) {
  Grid<Fragment> picture(side_px, side_px);
  const double per_m = side_px / (2 * radius_m);
  for (const PaintedPart& part : parts) {
    std::vector<vec3> points;
    points.reserve(part.mesh.positions.size());
    for (const vec3& position : part.mesh.positions)
      points.emplace_back(((Vec3(position) - middle) * view) * Vec3(per_m, -per_m, 1) + (side_px - 1) / 2.0);
    for (std::size_t triangle = 0; triangle < part.mesh.triangle_count(); ++triangle)
      draw_triangle(part, triangle, points, picture);
  }
  for (Fragment& fragment : picture.values) {
    if (fragment.normal != vec3(0)) fragment.normal = glm::normalize(Vec3(fragment.normal) * view);
  }
  return picture;
}

Box bounds_of(std::span<const PaintedPart> parts) {
  Box bounds;
  for (const PaintedPart& part : parts) bounds.include(bounds_of(part.mesh));
  return bounds;
}

double area_covered(std::span<const PaintedPart> parts, const Vec3& direction) {
  constexpr int side_px = 256;
  const Box bounds = bounds_of(parts);
  const double side_m = glm::length(bounds.size());
  const Grid<Fragment> picture = rasterize(parts, view_from(direction), bounds.centre(), side_m / 2, side_px);
  return static_cast<double>(std::ranges::count_if(picture.values, &Fragment::is_covered)) * side_m * side_m /
         (side_px * side_px);
}

}  // namespace underfoot
