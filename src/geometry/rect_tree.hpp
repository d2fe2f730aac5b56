#pragma once

#include "geometry/bounds_tree.hpp"

namespace underfoot {

using RectTree = BoundsTree<Rect>;

}  // namespace underfoot
