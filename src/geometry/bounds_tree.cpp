#include "geometry/bounds_tree.hpp"

namespace underfoot {

template <typename Bounds>
BoundsTree<Bounds>::BoundsTree(std::span<const Bounds> items) {
  if (items.empty()) return;
  std::vector<Leaf> leaves(items.size());
  for (std::uint32_t item = 0; item < items.size(); ++item) leaves[item] = {items[item].centre(), item};
  nodes_.reserve(items.size() * 2 - 1);
  add_subtree(items, leaves);
}

template <typename Bounds>
void BoundsTree<Bounds>::add_subtree(std::span<const Bounds> items, std::span<Leaf> leaves) {
  const std::size_t at = nodes_.size();
  const std::uint32_t first = leaves.front().item;
  nodes_.push_back({items[first], static_cast<std::uint32_t>(at + leaves.size() * 2 - 1), first});
  if (leaves.size() == 1) return;
  Bounds centres;
  for (const Leaf& leaf : leaves) centres.include(leaf.centre);
  auto size = centres.size();
  // Boxes that reach the sky or the depths would be sorted by height again and again, and overlap from above.
  if (size.length() == 3 && size[1] > world_limit_m / 100) size[1] = 0;
  int axis = 0;
  for (int other = 1; other < size.length(); ++other) axis = size[other] > size[axis] ? other : axis;
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const Leaf& leaf) { return leaf.centre[axis]; });
  add_subtree(items, leaves.first(half));
  add_subtree(items, leaves.subspan(half));
  nodes_[at].bounds = nodes_[at + 1].bounds;
  nodes_[at].bounds.include(nodes_[nodes_[at + 1].next].bounds);
}

template <typename Bounds>
std::vector<std::uint32_t> BoundsTree<Bounds>::touching(const Bounds& region) const {
  std::vector<std::uint32_t> found;
  found.reserve(64);
  for_each_touching(region, [&](std::uint32_t item) { found.push_back(item); });
  std::ranges::sort(found);
  return found;
}

template class BoundsTree<Rect>;
template class BoundsTree<Box>;

}  // namespace underfoot
