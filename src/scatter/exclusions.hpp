#pragma once

#include <span>
#include <vector>

#include "geometry/polyline.hpp"
#include "scatter/circle.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

/// Answers whether a circle touches any exclusion, or a layer that keeps pieces off.
class Exclusions {
 public:
  Exclusions() = default;
  /// Of those on the input's own surface.
  Exclusions(const ScatterInput& input, const Names& classes);

  [[nodiscard]] bool empty() const { return zones_.empty() && !layers_; }
  /// `blocks` says whether the piece has solids.
  [[nodiscard]] bool touch(const Circle& circle, std::size_t piece_class, bool blocks) const {
    return !empty() && touch_any(circle, piece_class, blocks);
  }

 private:
  /// Every shape is a line of edges with a reach: a circle is one edge of no length.
  struct Zone {
    Polyline line;
    double reach = 0;
    bool filled = false;
    /// Empty for all.
    std::vector<std::size_t> classes;

    [[nodiscard]] bool touches(const Circle& circle) const;
  };

  [[nodiscard]] bool touch_any(const Circle& circle, std::size_t piece_class, bool blocks) const;

  std::vector<Zone> zones_;
  RectTree tree_;
  std::shared_ptr<const LayerStack> layers_;
};

}  // namespace underfoot
