#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// A bounding volume hierarchy over rectangles on the ground plane, or over boxes.
template <typename Bounds>
class BoundsTree {
 public:
  BoundsTree() = default;
  explicit BoundsTree(std::span<const Bounds> items);

  /// Calls `visit` with the index of each item that touches `region`.
  template <typename Visit>
  void for_each_touching(const Bounds& region, const Visit& visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool touched = node.bounds.touches(region);
      if (touched && node.next == at + 1) visit(node.item);
      at = touched ? at + 1 : node.next;
    }
  }

  /// The indices of the items that touch `region`, in rising order.
  [[nodiscard]] std::vector<std::uint32_t> touching(const Bounds& region) const;
  [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds{} : nodes_.front().bounds; }

 private:
  /// Stored depth first. `next` is the first node past this one's children, so a leaf's is its neighbour.
  struct Node {
    Bounds bounds;
    std::uint32_t next = 0;
    std::uint32_t item = 0;
  };
  struct Leaf {
    decltype(Bounds::min) centre;
    std::uint32_t item = 0;
  };

  void add_subtree(std::span<const Bounds> items, std::span<Leaf> leaves);

  std::vector<Node> nodes_;
};

using BoxTree = BoundsTree<Box>;

}  // namespace underfoot
