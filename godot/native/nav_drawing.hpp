#pragma once

#include "underfoot/base/color.hpp"
#include "underfoot/nav/walk_mesh.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// Treads and links, for the addon's overlay.
class NavDrawing {
 public:
  /// `ground` is what draped treads lie on, if there are any.
  void add(const WalkMesh& mesh, const Heightfield* ground);

  /// `triangles` and `lines`, each with `points` and `colors`.
  [[nodiscard]] Value value() const;

 private:
  struct Strokes {
    std::vector<Vec3> points;
    std::vector<glm::vec4> colors;

    void add(std::initializer_list<Vec3> corners, const Color& color);
    [[nodiscard]] Value value() const;
  };

  void drape(const Tread& tread, const Heightfield& ground);

  Strokes triangles_;
  Strokes lines_;
};

}  // namespace underfoot::godot
