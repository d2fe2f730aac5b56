#pragma once

#include "tree/skeleton.hpp"

namespace underfoot::tree {

/// How the sky's light gets into a crown. It lights leaves as clumps, and not as the flat cards that they are.
class CrownLight {
 public:
  explicit CrownLight(const Skeleton& skeleton);

  struct Light {
    /// Of unit length: where most of it comes from.
    Vec3 from{0, 1, 0};
    /// From 0 to 1.
    double share = 1;
  };
  [[nodiscard]] Light at(const Vec3& point) const;

 private:
  static constexpr int side = 14;

  /// The share of the light that a way across that cell loses.
  [[nodiscard]] double loss_at(const Vec3& cells) const;

  Box bounds_;
  double cell_m_ = 1;
  std::vector<double> losses_ = std::vector<double>(std::size_t{side} * side * side);
};

}  // namespace underfoot::tree
