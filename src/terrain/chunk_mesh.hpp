#pragma once

#include <span>

#include "terrain/water.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// A heightfield as it is drawn.
struct GroundLooks {
  const Heightfield* field;
  /// Null if it has none.
  const Water* water;
  const Biomes* biomes;
};

/// A vertex where each of `columns` crosses each of `rows`, row by row, in its biome's colour. It has no triangles yet.
/// They must be samples of that `lod`.
Mesh grid_vertices(const GroundLooks& looks, std::span<const int> columns, std::span<const int> rows, int lod,
                   const Vec2& origin);

/// Two triangles for each square of such a grid, less those with a hole or no area. Vertex n is drawn as `moved[n]`.
Mesh with_grid_triangles(const Mesh& vertices, std::size_t width, std::span<const std::uint32_t> moved);

}  // namespace underfoot
