#pragma once

#include "terrain/chunk_mesh.hpp"

namespace underfoot {

/// What each vertex of a mesh of the ground is made of. It adds vertices where triangles need other biomes than their
/// neighbours. The mesh has samples of `lod`, relative to `origin`, and edges are blurred over `blur_m`.
std::vector<GroundBlend> blend_biomes(Mesh& mesh, const Vec2& origin, const GroundLooks& looks, int lod, double blur_m);

}  // namespace underfoot
