#pragma once

#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// The mesh for level 1 or a later one of a piece that is `size_m` across. With `has_leaves`, small loose parts
/// become fewer and larger. The rest is simplified.
Mesh coarser_mesh(const Mesh& mesh, std::size_t level, double size_m, bool has_leaves);

}  // namespace underfoot
