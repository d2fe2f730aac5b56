#pragma once

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

inline constexpr double shingle_m = 1.0 / 128;

/// A voxel solid for a physics engine: the top of each slope juts out by `shingle_m`, and three times that at its ends,
/// over the edges of whatever continues it. An engine reports an edge that lies in a slope as some degrees steeper than
/// the slope, and a character whose limit is 45 degrees would stop at it.
Polytope shingled(Polytope solid);

}  // namespace underfoot
