#pragma once

#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// Cuts a mesh down towards `triangles`, but stops before its surface moves by more than `error_m`.
/// Attributes are kept, and so is flat shading. A mesh with triangles never comes back empty.
Mesh simplify(const Mesh& mesh, std::size_t triangles, double error_m);

/// The same for triangles whose vertices have no seams. It returns indices into the same vertices.
std::vector<std::uint32_t> collapse(const Mesh& mesh, const std::vector<std::uint32_t>& indices, std::size_t triangles,
                                    double error_m);

}  // namespace underfoot
