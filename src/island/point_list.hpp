#pragma once

#include <array>

#include "island/primitive.hpp"

namespace underfoot {

/// Any number of points, laid out for `measure` and `evaluate`. Their results have a few spare values at the end.
class PointList {
 public:
  explicit PointList(std::span<const Vec3> points) : origin_(points.empty() ? Vec3(0) : points.front()) {
    for (int axis = 0; axis < 3; ++axis) {
      axes_[axis].resize((points.size() + 7) / 8 * 8);
      for (std::size_t at = 0; at < points.size(); ++at)
        axes_[axis][at] = static_cast<float>(points[at][axis] - origin_[axis]);
    }
  }

  [[nodiscard]] Points points() const { return {origin_, axes_[0], axes_[1], axes_[2]}; }
  [[nodiscard]] std::vector<float> make_distances() const { return std::vector<float>(axes_[0].size()); }

 private:
  Vec3 origin_;
  std::array<std::vector<float>, 3> axes_;
};

}  // namespace underfoot
