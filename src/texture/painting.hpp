#pragma once

#include "texture/texels.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// One texel of a painting.
struct Paint {
  /// sRGB from 0 to 1.
  glm::vec3 color{0};
  /// From 0 to 1. Higher paint hides lower.
  float height = 0;
  float roughness = 0.9F;
  /// 0 where nothing is painted.
  float cover = 1;
};

/// A blade, a leaf, a twig or a pebble. Points and widths are shares of the painting's height.
struct BrushStroke {
  Vec2 from{0};
  Vec2 to{0};
  /// How far its middle bows to the right.
  double bow = 0;
  double width = 0.01;
  /// Where along it it is widest: 0 for a blade of grass, and about 0.4 for a leaf.
  double belly = 0;
  glm::vec3 color{0};
  glm::vec3 tip_color = color;
  /// Of its edge, and how much higher its middle line is. A negative bulge folds it, as a leaf is.
  float height = 0.5F;
  float bulge = 0;
  /// Its ends are round, and not pointed.
  bool is_blunt = false;
  /// How many lobes each edge has.
  int lobes = 0;

  [[nodiscard]] Vec2 at(double share) const;
};

/// A texture that is being made, with a height at each texel. Strokes wrap round its edges, so it tiles.
struct Painting : Grid<Paint> {
  using Grid::Grid;

  void add(const BrushStroke& stroke);
  /// Darkens what lies lower than its surroundings, as far round as that share of its height.
  void shade_hollows(double reach, float strength);
  /// A height of 1 is `depth` times its own height.
  [[nodiscard]] SurfaceMaps maps(float depth, float Paint::* alpha) const;
};

}  // namespace underfoot
