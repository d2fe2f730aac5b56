#pragma once

#include "nav/nav_mesh.hpp"
#include "underfoot/base/color.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// Polygons and links, for the addon's overlay.
class NavDrawing {
 public:
  /// `ground` is what draped polygons lie on, if there are any.
  void add(const NavMesh& mesh, const Heightfield* ground);
  void fill(const NavPolygon& poly, const Heightfield* ground, const Color& color);

  /// `triangles` and `lines`, each with `points` and `colors`.
  [[nodiscard]] Value value() const;

 private:
  struct Strokes {
    std::vector<Vec3> points;
    std::vector<glm::vec4> colors;

    void add(std::initializer_list<Vec3> corners, const Color& color);
    [[nodiscard]] Value value() const;
  };

  void drape(const NavPolygon& poly, const Heightfield& ground, const Color& color);

  Strokes triangles_;
  Strokes lines_;
};

}  // namespace underfoot::godot
