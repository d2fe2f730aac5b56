#pragma once

#include "underfoot/brush/brush_map.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// In the world's space, with normals and UVs, and within about a map unit of the true curve.
Mesh mesh_of(const Curve& curve, const MapSpace& space);

}  // namespace underfoot
