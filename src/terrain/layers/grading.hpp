#pragma once

#include "base/lists.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// Finds heights for a line that keep to a grade, with little cut and fill. Two stretches whose beds overlap, as in a
/// hairpin, also keep to it between them, so the ground there can be walked in any direction.
class Grading {
 public:
  /// `grade` is the rise per metre, and `bed_m` is half the width.
  Grading(std::span<const LayerPoint> line, double grade, double bed_m);

  /// The heights that a point can still have.
  [[nodiscard]] Range allowed(std::size_t index) const { return {-below_[index], above_[index]}; }
  /// Holds a point as near to `heights_m` as it can still be.
  void pin(std::size_t index, const Range& heights_m);
  /// The heights nearest to `wanted_m`, smoothed so many times.
  [[nodiscard]] std::vector<double> fit(std::vector<double> wanted_m, int passes) const;

 private:
  /// Lowers `bounds` until none is further over a neighbour than the grade allows, beginning at `seeds`.
  void spread(std::vector<double>& bounds, std::span<const std::size_t> seeds) const;
  void limit(std::vector<double>& heights_m) const;

  std::span<const LayerPoint> line_;
  /// For each point, its neighbours and the most that it may rise to each.
  Lists<std::pair<std::size_t, double>> neighbours_;
  /// The highest that each may be, and minus the lowest.
  std::vector<double> above_;
  std::vector<double> below_;
};

}  // namespace underfoot
