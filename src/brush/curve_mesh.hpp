#pragma once

#include "brush/brush_map.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// In the world's space, with normals and UVs, and within about a map unit of the true curve.
Mesh mesh_of(const Curve& curve, const MapSpace& space);

/// Its triangles, with any that have no area, at a small part of the cost of making them.
double triangles_in(const Curve& curve);

}  // namespace underfoot
