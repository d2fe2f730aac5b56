#pragma once

#include <span>

#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// Where an upright line passes through a mesh's surface.
struct Crossing {
  float height = 0;
  /// The y of the surface's unit normal.
  float facing = 0;
};

/// A rectangle of upright lines. Line (column, row) of the whole grid is near x = column * pitch, z = row * pitch.
struct ColumnBlock {
  glm::ivec2 first{0};
  glm::ivec2 count{0};

  /// Those under `bounds`, and `margin` more all round.
  static ColumnBlock under(const Box& bounds, double pitch, int margin);
};

/// The heights between which an upright line is inside a convex mesh. `low` is above `high` if it misses.
struct Span {
  float low = std::numeric_limits<float>::infinity();
  float high = -std::numeric_limits<float>::infinity();
};

Grid<Span> spans_of(const Mesh& hull, const ColumnBlock& block, double pitch);

/// A closed mesh, as seen along a grid of upright lines.
class Columns {
 public:
  Columns(const Mesh& mesh, double pitch);

  /// Each line's crossings, lowest first. They point into `crossings()`.
  [[nodiscard]] Grid<std::span<const Crossing>> window(const ColumnBlock& block) const;
  [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }
  [[nodiscard]] double pitch() const { return pitch_; }

 private:
  double pitch_;
  /// For each crossing, its line's row and column, by which they are sorted.
  std::vector<std::pair<int, int>> lines_;
  std::vector<Crossing> crossings_;
};

}  // namespace underfoot
