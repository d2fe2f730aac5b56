#pragma once

#include <span>
#include <vector>

#include "geometry/rect_tree.hpp"
#include "scatter/circle.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

/// Answers whether a circle touches any exclusion.
class Exclusions {
 public:
  Exclusions() = default;
  /// Of those on the input's own surface.
  Exclusions(const ScatterInput& input, const Names& classes);

  [[nodiscard]] bool touch(const Circle& circle, std::size_t piece_class) const;

 private:
  /// Every shape is a line of edges with a reach: a circle is one edge of no length.
  struct Zone {
    std::vector<Vec2> line;
    RectTree edges;
    double reach = 0;
    bool filled = false;
    /// Empty for all.
    std::vector<std::size_t> classes;

    [[nodiscard]] bool touches(const Circle& circle) const;
    [[nodiscard]] bool encloses(const Vec2& point) const;
  };

  std::vector<Zone> zones_;
  RectTree tree_;
};

}  // namespace underfoot
