#pragma once

#include "terrain/chunk_mesh.hpp"
#include "terrain/detail.hpp"

namespace underfoot {

/// A chunk of ground in as few squares as its tolerance and its biomes' edges allow.
Mesh merged_mesh(const GroundChunk& chunk, const GroundLooks& looks, const Vec2& origin);

}  // namespace underfoot
