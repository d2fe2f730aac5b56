#pragma once

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// Triangles, counter-clockwise from outside. An attribute is empty or has a value for each position.
struct Mesh {
  /// In metres.
  std::vector<glm::vec3> positions;
  /// They have a length of 1.
  std::vector<glm::vec3> normals;
  /// As in glTF: `w` is the sign of the bitangent.
  std::vector<glm::vec4> tangents;
  /// Texture coordinates.
  std::vector<glm::vec2> uvs;
  /// glTF's `TEXCOORD_1`, which is Godot's `UV2`.
  std::vector<glm::vec2> second_uvs;
  /// Linear RGBA.
  std::vector<glm::vec4> colors;
  /// Three for each triangle.
  std::vector<std::uint32_t> indices;

  /// A third of the indices.
  [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
  /// The position of a triangle's corner. `which` is 0, 1 or 2.
  [[nodiscard]] Vec3 corner(std::size_t triangle, std::size_t which) const {
    return positions[indices[triangle * 3 + which]];
  }
  /// Its length is twice the triangle's area.
  [[nodiscard]] Vec3 face_normal(std::size_t triangle) const {
    return glm::cross(corner(triangle, 1) - corner(triangle, 0), corner(triangle, 2) - corner(triangle, 0));
  }
};

/// The box round its positions.
Box bounds_of(const Mesh& mesh);
/// A mirroring transform keeps the triangles facing outward.
Mesh transformed(Mesh mesh, const Transform& transform);
/// The triangles that `indices` makes of `mesh`'s vertices, with no unused vertex.
Mesh with_indices(const Mesh& mesh, std::span<const std::uint32_t> indices);
/// The same triangles, each with its own vertices and its face's normal.
Mesh flat_shaded(const Mesh& mesh);
/// Gives each vertex a tangent along rising U, as glTF has them. The mesh must have normals and UVs.
void add_tangents(Mesh& mesh);
/// The part of a mesh's shape on the side that `plane` faces, left open where it is cut.
Mesh clipped(const Mesh& mesh, const Plane& plane);

/// Adds `other`'s positions and triangles to `shape`, which must have no other attribute.
void append_shape(Mesh& shape, const Mesh& other);

}  // namespace underfoot
