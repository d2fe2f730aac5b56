#pragma once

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

inline Value points_value(std::span<const Vec3> points) {
  const std::vector<glm::vec3> rounded(points.begin(), points.end());
  return {std::span(rounded)};
}

}  // namespace underfoot::godot
