#pragma once

#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "value.hpp"

// The core's results as the addon's scripts take them.
namespace underfoot::godot {

/// An empty Dictionary for nothing.
Value placement_value(const Scatter& scatter, const std::optional<Placement>& placement);
/// Every three points are a triangle.
Mesh mesh_of_faces(std::span<const glm::vec3> faces);

/// `columns`, `rows` and `texels`, as RGB8.
Value picture_value(const Grid<Color>& picture);

}  // namespace underfoot::godot
