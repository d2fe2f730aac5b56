#pragma once

#include "geometry/rect_tree.hpp"
#include "nav/scene.hpp"

namespace underfoot {

/// From above: each solid, prop, gate and water, in that order.
std::vector<Rect> plans_of(const NavScene& scene);

/// Gives the parts of a scene by region. Its rooms are left out, so rock must be among its solids.
class SceneIndex {
 public:
  explicit SceneIndex(NavScene scene);

  /// Adds all that touches `region`. Of a solid of triangles, that is only those that do.
  void add_to(NavScene& scene, const Rect& region) const;
  [[nodiscard]] Rect bounds() const { return tree_.bounds(); }

 private:
  NavScene scene_;
  RectTree tree_;
  RectTree kill_tree_;
};

}  // namespace underfoot
