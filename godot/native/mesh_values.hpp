#pragma once

#include <functional>

#include "underfoot/geometry/mesh.hpp"
#include "value.hpp"

namespace underfoot::godot {

template <typename Item>
Value bytes_of(const std::vector<Item>& items) {
  return Value::bytes({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

inline Value ints_value(const std::vector<std::uint32_t>& numbers) { return bytes_of(numbers).call("to_int32_array"); }

/// Godot's front faces are clockwise.
inline std::vector<std::uint32_t> rewound(std::vector<std::uint32_t> indices) {
  for (std::size_t first = 0; first + 2 < indices.size(); first += 3) std::swap(indices[first + 1], indices[first + 2]);
  return indices;
}

inline Value indices_value(std::vector<std::uint32_t> indices) { return ints_value(rewound(std::move(indices))); }

inline Value mesh_value(const Mesh& mesh) {
  return Value::dictionary({{"positions", Value(mesh.positions)},
                            {"normals", Value(mesh.normals)},
                            {"indices", indices_value(mesh.indices)}});
}

/// As `ArrayMesh.add_surface_from_arrays` takes it, or null if it has no triangles.
inline Value arrays_value(const Mesh& mesh) {
  if (mesh.indices.empty()) return {};
  std::array<Value, 13> arrays{Value(mesh.positions), Value(mesh.normals)};
  if (!mesh.colors.empty()) arrays[3] = bytes_of(mesh.colors).call("to_color_array");
  if (!mesh.uvs.empty()) arrays[4] = Value(mesh.uvs);
  arrays[12] = indices_value(mesh.indices);
  return Value::array(arrays, std::identity());
}

inline Value points_value(std::span<const Vec3> points) {
  const std::vector<glm::vec3> rounded(points.begin(), points.end());
  return {std::span(rounded)};
}

}  // namespace underfoot::godot
