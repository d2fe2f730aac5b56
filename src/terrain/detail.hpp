#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "terrain/chunk_errors.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// A square of a heightfield or of its water. Its lengths are in samples.
struct GroundChunk {
  /// Its first sample.
  int column = 0;
  int row = 0;
  int side = chunk_squares;
  bool is_water = false;
  /// Squares are merged up to this width, where that leaves every `stride`th sample within `tolerance_m`.
  int widest_square = 1;
  float tolerance_m = 0;
  /// Along -x, +x, -z and +z, where a larger neighbour sets them.
  std::array<int, 4> edge_strides{1, 1, 1, 1};

  /// It is drawn from one tile of the heightfield, or from a part of the finest.
  [[nodiscard]] int stride() const { return std::max(side / Heightfield::tile_squares, 1); }
  /// Between its vertices where biomes meet.
  [[nodiscard]] int color_stride() const { return std::max(stride(), widest_square / 4); }
  [[nodiscard]] int lod() const { return std::countr_zero(static_cast<unsigned>(stride())); }

  auto operator<=>(const GroundChunk&) const = default;
};

struct DetailSettings {
  /// Within this distance every sample is drawn, so what is drawn is what is solid.
  double exact_within_m = 96;
  /// Beyond it, how far the drawn ground may be over or under the true, for each metre from the viewer.
  double error_per_m = 0.004;
};

/// Chunks that cover a heightfield once, and its water once. Those of the ground share their edges vertex for vertex.
std::vector<GroundChunk> choose_chunks(const Ground& ground, const ChunkErrors& errors, std::span<const Vec3> viewers,
                                       const DetailSettings& settings);

/// Holds every sample that the chunk's mesh depends on.
Rect bounds_of(const GroundChunk& chunk, const Heightfield& field);

/// What the chunk's positions are relative to. Neighbours mostly share one, so that shared vertices round alike.
Vec2 origin_of(const GroundChunk& chunk, const Heightfield& field);

Mesh draw_chunk(const GroundChunk& chunk, const Ground& ground, const Biomes& biomes);

/// A frame of water from the ground's edge to the horizon, relative to its first sample. It is empty unless the sea is
/// all round.
Mesh draw_open_sea(const Ground& ground);

}  // namespace underfoot
