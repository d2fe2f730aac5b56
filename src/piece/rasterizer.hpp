#pragma once

#include <memory>
#include <span>

#include "texture/texels.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// Triangles with their material decoded, as far as it gives them a colour and an outline.
struct PaintedPart {
  Mesh mesh;
  /// It may be null.
  std::shared_ptr<const Texels> texture{};
  /// Linear.
  glm::vec4 tint{1};
  /// What has less alpha is cut away.
  float cutoff = 0;
};

/// What one pixel shows.
struct Fragment {
  /// Linear.
  glm::vec3 color{0};
  /// In the view's space, whose z points at the viewer.
  glm::vec3 normal{0};
  /// Along that z. Minus infinity if it shows nothing.
  float depth = -std::numeric_limits<float>::infinity();

  [[nodiscard]] bool is_covered() const { return !std::isinf(depth); }
};

/// The axes of an upright view from that direction: right, up, and towards the viewer.
Mat3 view_from(const Vec3& direction);

/// Draws both sides of each triangle without perspective, in a square that reaches `radius_m` from `middle`.
Grid<Fragment> rasterize(std::span<const PaintedPart> parts, const Mat3& view, const Vec3& middle, double radius_m,
                         int side_px);

/// The square metres that they cover, seen from that direction.
double area_covered(std::span<const PaintedPart> parts, const Vec3& direction);

Box bounds_of(std::span<const PaintedPart> parts);

}  // namespace underfoot
