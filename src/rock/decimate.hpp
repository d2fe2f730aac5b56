#pragma once

#include <span>
#include <vector>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot::rock {

/// A closed mesh at each of the falling `budgets` of triangles, with only positions. Each stays closed, and within the
/// mesh's bounds.
std::vector<Mesh> decimate(const Mesh& closed, std::span<const std::size_t> budgets);

}  // namespace underfoot::rock
