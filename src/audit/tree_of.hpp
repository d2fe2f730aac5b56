#pragma once

#include "geometry/bounds_tree.hpp"

namespace underfoot {

template <typename Thing, typename BoxOf>
BoxTree tree_of(const std::vector<Thing>& things, const BoxOf& box_of) {
  std::vector<Box> boxes;
  boxes.reserve(things.size());
  for (const Thing& thing : things) boxes.push_back(box_of(thing));
  return BoxTree(boxes);
}

}  // namespace underfoot
