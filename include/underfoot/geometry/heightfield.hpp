#pragma once

#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// Heights on a grid. Each square is two flat triangles that meet along the diagonal from (1, 0) to (0, 1), as in
/// Godot's HeightMapShape3D. A height that is not a number makes a hole of the triangles that touch it.
class Heightfield final : public Surface {
 public:
  /// The first sample is at `bounds.min` and the last at `bounds.max`; rows run along +z.
  /// Throws unless there are at least 2 by 2.
  Heightfield(Grid<float> heights_m, const Rect& bounds);

  [[nodiscard]] GroundPoint at(const Vec2& point) const override;
  void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const override;
  [[nodiscard]] std::uint64_t fingerprint() const override;
  [[nodiscard]] Rect bounds() const override { return bounds_; }
  [[nodiscard]] const Grid<float>& heights_m() const { return heights_m_; }
  [[nodiscard]] const Vec2& samples_per_m() const { return samples_per_m_; }
  [[nodiscard]] Vec3 sample(int column, int row) const;

 private:
  Grid<float> heights_m_;
  Rect bounds_;
  Vec2 samples_per_m_;
};

}  // namespace underfoot
