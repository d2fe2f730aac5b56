#pragma once

#include "scatter/stream.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/pipeline/load.hpp"
#include "value.hpp"

// The core's results as the addon's scripts take them.
namespace underfoot::godot {

/// An empty Dictionary for nothing.
Value placement_value(const Scatter& scatter, const std::optional<Placement>& placement);
Value changes_value(const Scatter& scatter, const StreamChanges& changes);
/// Every three points are a triangle.
Mesh mesh_of_faces(std::span<const glm::vec3> faces);

/// The `name`, `file` and `transform` of each of a world's islands.
Value islands_value(const LoadedWorld& loaded);

/// `columns`, `rows` and `texels`, as RGB8.
Value picture_value(const Grid<Color>& picture);

}  // namespace underfoot::godot
