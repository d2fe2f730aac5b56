#pragma once

#include <vector>

#include "underfoot/geometry/mesh.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// Covers a mesh with at most `limit` convex polytopes of at most 48 corners, cutting it only where that frees real
/// space, such as the way under an arch. The mesh need not be closed. A flat one gives none.
std::vector<Polytope> decompose(const Mesh& mesh, std::size_t limit);

}  // namespace underfoot
