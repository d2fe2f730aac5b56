// A quadtree of squares. One whose neighbours put vertices on its sides is drawn as a fan round its middle, so there
// are no T-junctions. Positions here count the chunk's strides from its first sample.
#include "terrain/merged_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace underfoot {
namespace {

using glm::ivec2;

struct Square {
  ivec2 at;
  int size = 1;
  float error_m = 0;
};

class Merger {
 public:
  Merger(const GroundChunk& chunk, const GroundLooks& looks, const Vec2& origin)
      : chunk_(chunk),
        first_(chunk.column, chunk.row),
        last_(glm::min(first_ + chunk.side, looks.field->samples() - 1)),
        stride_(chunk.stride()),
        count_((last_ - first_ + stride_ - 1) / stride_),
        vertices_(looks, first_, last_, chunk.lod(), chunk.color_stride(), origin),
        corner_(vertices_.heights().index_of(first_)),
        indices_(count_.x + 1, count_.y + 1, none),
        is_used_(count_.x + 1, count_.y + 1, 0) {}

  Mesh draw() && {
    use_edges();
    add({0, 0}, chunk_.side / stride_);
    while (split_bad_fans()) {
    }
    for (const Square& square : squares_) draw(square);
    return with_indices(vertices_.mesh, triangles_);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  [[nodiscard]] const float& height(const ivec2& at) const {
    return vertices_.heights().heights_m.at(corner_.x + at.x, corner_.y + at.y);
  }

  std::uint32_t vertex(const ivec2& at) {
    std::uint32_t& index = indices_.at(at.x, at.y);
    if (index == none) index = vertices_.add(glm::min(first_ + at * stride_, last_));
    return index;
  }

  /// Between the vertices of an edge, which are those that the chunk beyond it has too.
  [[nodiscard]] int step_of(int axis, bool is_far) const {
    return chunk_.edge_strides[2 * axis + (is_far ? 1 : 0)] / stride_;
  }

  void use_edges() {
    for (int axis = 0; axis < 2; ++axis) {
      for (const bool is_far : {false, true}) {
        ivec2 at(0);
        at[axis] = is_far ? count_[axis] : 0;
        for (; at[1 - axis] < count_[1 - axis]; at[1 - axis] += step_of(axis, is_far)) is_used_.at(at.x, at.y) = 1;
      }
    }
  }

  /// A vertex that the neighbour lacks slides along the edge to one that it has: back on the near edges and on along
  /// the far ones, which turns no triangle over at a corner.
  [[nodiscard]] ivec2 slid(ivec2 at) const {
    for (int axis = 0; axis < 2; ++axis) {
      int& along = at[1 - axis];
      if ((at[axis] != 0 && at[axis] != count_[axis]) || along == count_[1 - axis]) continue;
      const int step = step_of(axis, at[axis] != 0);
      along = std::min((along + (at[axis] == 0 ? 0 : step - 1)) / step * step, count_[1 - axis]);
      break;
    }
    return at;
  }

  /// How far the samples of one row of the square, from `from` to `to`, are from its two triangles. A hole is too far.
  [[nodiscard]] float error_in_row(const Square& square, int row, int from, int to) const {
    const int size = square.size;
    const float per_step = 1.0F / static_cast<float>(size);
    const float near = height(square.at);
    const float right = height(square.at + ivec2(size, 0));
    const float down = height(square.at + ivec2(0, size));
    const float far = height(square.at + size);
    const float v = static_cast<float>(row) * per_step;
    const float* heights = &height(square.at + ivec2(0, row));
    float error_m = 0;
    for (int column = from; column <= to; ++column) {
      const float u = static_cast<float>(column) * per_step;
      const float drawn = column + row <= size ? near + (right - near) * u + (down - near) * v
                                               : far + (down - far) * (1 - u) + (right - far) * (1 - v);
      const float off_m = std::abs(drawn - heights[column]);
      if (std::isnan(off_m)) return std::numeric_limits<float>::infinity();
      error_m = std::max(error_m, off_m);
    }
    return error_m;
  }

  /// Also measures its error.
  bool can_be_whole(Square& square) {
    const ivec2 end = square.at + square.size;
    if (square.size * stride_ > chunk_.widest_square || glm::any(glm::greaterThan(end * stride_, last_ - first_)))
      return false;
    // Only the smallest squares have corners that can slide.
    for (int axis = 0; axis < 2; ++axis) {
      if ((square.at[axis] == 0 && square.size < step_of(axis, false)) ||
          (end[axis] == count_[axis] && square.size < step_of(axis, true)))
        return false;
    }
    for (int row = 0; row <= square.size; ++row) {
      square.error_m = std::max(square.error_m, error_in_row(square, row, 0, square.size));
      if (square.error_m > chunk_.tolerance_m) return false;
    }
    const std::array points{ivec2(end.x, square.at.y), ivec2(square.at.x, end.y), end, square.at + square.size / 2};
    return !blurs_biomes(square, points);
  }

  /// Whether it is too wide for any of those points to have another colour than its first corner.
  bool blurs_biomes(const Square& square, std::span<const ivec2> points) {
    if (square.size * stride_ <= chunk_.color_stride()) return false;
    const std::uint32_t first = vertex(square.at);
    return std::ranges::any_of(points, [&](const ivec2& at) {
      const std::uint32_t own = vertex(at);
      return vertices_.mesh.colors[own] != vertices_.mesh.colors[first];
    });
  }

  void add(const ivec2& at, int size) {
    if (at.x >= count_.x || at.y >= count_.y) return;
    Square square{at, size};
    if (size > 1 && !can_be_whole(square)) {
      split(square);
      return;
    }
    squares_.push_back(square);
    for (int corner = 0; corner < 4; ++corner) is_used_.at(at.x + corner % 2 * size, at.y + corner / 2 * size) = 1;
  }

  void split(const Square& square) {
    const int half = square.size / 2;
    for (int part = 0; part < 4; ++part) add(square.at + ivec2(part % 2, part / 2) * half, half);
  }

  /// Fills `ring_` with the vertices on the square's sides, in the order that triangles wind.
  void find_ring(const Square& square) {
    ring_.clear();
    ivec2 at = square.at;
    for (const ivec2& way : {ivec2(0, 1), ivec2(1, 0), ivec2(0, -1), ivec2(-1, 0)}) {
      for (int step = 0; step < square.size; ++step, at += way) {
        if (is_used_.at(at.x, at.y) != 0) ring_.push_back(at);
      }
    }
  }

  /// A fan is as far from the square's two triangles as its furthest vertex is, which adds to its error.
  bool is_bad_fan(const Square& square) {
    find_ring(square);
    if (ring_.size() == 4) return false;
    ring_.push_back(square.at + square.size / 2);
    float bend_m = 0;
    for (const ivec2& at : ring_) {
      const ivec2 own = at - square.at;
      bend_m = std::max(bend_m, error_in_row(square, own.y, own.x, own.x));
    }
    return square.error_m + bend_m > chunk_.tolerance_m || blurs_biomes(square, ring_);
  }

  /// Returns whether there were any.
  bool split_bad_fans() {
    bool any = false;
    for (const Square& square : std::exchange(squares_, {})) {
      const bool is_bad = square.size > 1 && is_bad_fan(square);
      is_bad ? split(square) : squares_.push_back(square);
      any = any || is_bad;
    }
    return any;
  }

  void draw(const Square& square) {
    find_ring(square);
    if (ring_.size() == 4) {
      const std::array corners{slid(ring_[0]), slid(ring_[1]), slid(ring_[2]), slid(ring_[3])};
      add_triangle(corners[0], corners[1], corners[3]);
      add_triangle(corners[3], corners[1], corners[2]);
      return;
    }
    for (std::size_t index = 0; index < ring_.size(); ++index)
      add_triangle(square.at + square.size / 2, ring_[index], ring_[(index + 1) % ring_.size()]);
  }

  void add_triangle(const ivec2& a, const ivec2& b, const ivec2& c) {
    if (a == b || b == c || a == c || std::isnan(height(a) + height(b) + height(c))) return;
    for (const ivec2& corner : {a, b, c}) triangles_.push_back(vertex(corner));
  }

  GroundChunk chunk_;
  /// These two are samples.
  ivec2 first_;
  ivec2 last_;
  int stride_;
  /// Of the smallest squares. At the ground's edge the last may be narrower.
  ivec2 count_;
  GroundVertices vertices_;
  /// Where the heights' patch has the chunk's first sample.
  ivec2 corner_;
  Grid<std::uint32_t> indices_;
  Grid<std::uint8_t> is_used_;
  std::vector<Square> squares_;
  std::vector<ivec2> ring_;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace

Mesh merged_mesh(const GroundChunk& chunk, const GroundLooks& looks, const Vec2& origin) {
  return Merger(chunk, looks, origin).draw();
}

}  // namespace underfoot
