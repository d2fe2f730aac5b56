#pragma once

#include <span>

#include "terrain/water.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// Flat ground that has biomes is drawn from so many samples a side.
inline constexpr int flat_samples = 513;

/// A heightfield as it is drawn.
struct GroundLooks {
  const Heightfield* field;
  /// Null if it has none.
  const Water* water;
  const Biomes* biomes;
};

/// Makes the vertices of one chunk, each in its biome's colour.
class GroundVertices {
 public:
  /// For the samples of `lod` from `low` to `high`. A normal is that of the ground `reach` samples round its vertex.
  GroundVertices(const GroundLooks& looks, const glm::ivec2& low, const glm::ivec2& high, int lod, int reach,
                 const Vec2& origin);

  /// Returns its index in `mesh`.
  std::uint32_t add(const glm::ivec2& sample);
  [[nodiscard]] const HeightPatch& heights() const { return heights_; }

  /// It has no triangles.
  Mesh mesh;

 private:
  GroundLooks looks_;
  int reach_;
  Vec2 origin_;
  HeightPatch heights_;
  HeightPatch levels_;
  HeightPatch distances_;
};

/// Two triangles for each square where `columns` cross `rows`, less those with a hole.
Mesh grid_mesh(const GroundLooks& looks, std::span<const int> columns, std::span<const int> rows, const Vec2& origin);

}  // namespace underfoot
