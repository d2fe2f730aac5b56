#pragma once

#include "geometry/rect_tree.hpp"
#include "nav/navigation.hpp"

namespace underfoot {

/// Takes deep water out of ground.
class Shallows {
 public:
  /// `waters` must outlive it.
  Shallows(std::span<const Face> waters, double depth_m);

  /// Adds what is dry or shallow of `polygon`, which is part of `patch`, to `pieces`.
  void add(Polygon polygon, const Patch& patch, std::vector<Polygon>& pieces) const;

 private:
  std::span<const Face> waters_;
  double depth_m_;
  RectTree tree_;
};

}  // namespace underfoot
