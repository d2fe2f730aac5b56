#pragma once

#include "terrain/water.hpp"
#include "underfoot/base/cells.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// The water over a block of the ground's squares, relative to `origin`. Level stretches are merged.
Mesh water_mesh(const Heightfield& ground, const Water& water, const CellBlock& squares, const Vec2& origin);

}  // namespace underfoot
