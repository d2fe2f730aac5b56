#pragma once

#include <span>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// The ground at one point, seen from above.
struct GroundPoint {
  /// Not a number where there is no ground.
  double height = not_a_number;
  /// The rise per metre along x and along z.
  Vec2 gradient{0};
  /// 0 on dry ground.
  double water_depth_m = 0;
  /// Over the ground plane, to the nearest water.
  double water_distance_m = infinity;

  /// False in a hole, and past the ground's edge.
  [[nodiscard]] bool exists() const { return !std::isnan(height); }
};

/// Something to scatter on, in its own space. It is read from several threads at once.
class Surface {
 public:
  virtual ~Surface() = default;

  /// The ground at a point of the ground plane.
  [[nodiscard]] virtual GroundPoint at(const Vec2& point) const = 0;
  /// The heights that `at` gives for the points (`xs`, `zs`), to the bit. A surface may find many at once faster.
  virtual void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const {
    for (std::size_t index = 0; index < heights.size(); ++index) heights[index] = at({xs[index], zs[index]}).height;
  }
  /// There is no ground outside it.
  [[nodiscard]] virtual Rect bounds() const = 0;
  /// How often it has given this thread a hole for a point that it does not know yet. See CallbackSurface.
  [[nodiscard]] virtual std::uint64_t misses() const { return 0; }
  /// Differs between surfaces of different shapes. 0 if the shape is not known.
  [[nodiscard]] virtual std::uint64_t fingerprint() const { return 0; }
};

/// Endless ground at height 0.
class FlatSurface final : public Surface {
 public:
  [[nodiscard]] GroundPoint at(const Vec2& /*point*/) const override { return {0}; }
  void heights_at(std::span<const double> /*xs*/, std::span<const double> /*zs*/,
                  std::span<double> heights) const override {
    std::ranges::fill(heights, 0);
  }
  [[nodiscard]] Rect bounds() const override { return Rect::everywhere(); }
};

}  // namespace underfoot
