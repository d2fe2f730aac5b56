#pragma once

#include "tree/crown_light.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot::tree {

/// How much of a skeleton a level draws.
struct Detail {
  bool is_coarse = false;
  /// A coarse level of many twigs has a third of them. Each is so many times as large.
  double twig_scale = 1;
};

/// With the UVs of `paint_textures`, its shade in its colours, and its wind weights in its second UVs.
Mesh mesh_of(const Skeleton& skeleton, const CrownLight& light, const Detail& detail);

}  // namespace underfoot::tree
