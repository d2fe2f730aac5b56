#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// A bounding volume hierarchy over rectangles on the ground plane.
class RectTree {
 public:
  RectTree() = default;
  explicit RectTree(std::span<const Rect> rects);

  /// Calls `visit` with the index of each rectangle that touches `region`.
  template <typename Visit>
  void for_each_touching(const Rect& region, const Visit& visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool touched = node.bounds.touches(region);
      if (touched && node.next == at + 1) visit(node.item);
      at = touched ? at + 1 : node.next;
    }
  }

  [[nodiscard]] Rect bounds() const { return nodes_.empty() ? Rect{} : nodes_.front().bounds; }

 private:
  /// Stored depth first. `next` is the first node past this one's children, so a leaf's is its neighbour.
  struct Node {
    Rect bounds;
    std::uint32_t next = 0;
    std::uint32_t item = 0;
  };

  void add_subtree(std::span<const Rect> rects, std::span<std::uint32_t> items);

  std::vector<Node> nodes_;
};

}  // namespace underfoot
