#pragma once

#include <array>
#include <span>
#include <vector>

#include "terrain/chunk_errors.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// A square of a heightfield or of its water, drawn from every `stride`th sample.
struct GroundChunk {
  /// Its first sample.
  int column = 0;
  int row = 0;
  int stride = 1;
  bool is_water = false;
  /// Along -x, +x, -z and +z, where a coarser neighbour sets them.
  std::array<int, 4> edge_strides{1, 1, 1, 1};

  /// In samples. Water is mostly level, so its chunks can be wider.
  [[nodiscard]] int side() const { return (is_water ? Heightfield::tile_squares : chunk_squares) * stride; }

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
