#pragma once

#include "nav/footing.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// Treads that have no portals yet, and so can still be cut.
class LooseTreads {
 public:
  /// A sliver is left out.
  void add(Tread tread, const Footing& footing);
  /// Along the whole lines of its sides.
  void cut_along(const Rect& tile);
  void cut_along(std::span<const Neck> necks, double step_m);
  /// With their portals, and the `draped` ones last.
  [[nodiscard]] std::vector<Tread> joined(std::span<const Tread> draped, double step_m) &&;

 private:
  void cut(std::size_t index, const Plane& plane);

  std::vector<Tread> treads_;
  std::vector<Footing> footings_;
};

}  // namespace underfoot
