#include "underfoot/geometry/rect_tree.hpp"

#include <numeric>

namespace underfoot {

RectTree::RectTree(std::span<const Rect> rects) {
  if (rects.empty()) return;
  std::vector<std::uint32_t> items(rects.size());
  std::iota(items.begin(), items.end(), 0);
  nodes_.reserve(rects.size() * 2 - 1);
  add_subtree(rects, items);
}

void RectTree::add_subtree(std::span<const Rect> rects, std::span<std::uint32_t> items) {
  Rect bounds;
  Rect centres;
  for (const std::uint32_t item : items) {
    bounds.include(rects[item]);
    centres.include(rects[item].centre());
  }
  nodes_.push_back({bounds, static_cast<std::uint32_t>(nodes_.size() + items.size() * 2 - 1), items.front()});
  if (items.size() == 1) return;
  const int axis = centres.size().x >= centres.size().y ? 0 : 1;
  const std::size_t half = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](std::uint32_t item) { return rects[item].min[axis] + rects[item].max[axis]; });
  add_subtree(rects, items.first(half));
  add_subtree(rects, items.subspan(half));
}

}  // namespace underfoot
