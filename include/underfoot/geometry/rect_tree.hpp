#pragma once

#include "underfoot/geometry/bounds_tree.hpp"

namespace underfoot {

using RectTree = BoundsTree<Rect>;

}  // namespace underfoot
