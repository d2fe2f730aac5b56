#include "underfoot/geometry/mesh.hpp"

#include <array>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>

namespace underfoot {
namespace {

glm::vec3 unit_or(const Vec3& direction, const Vec3& fallback) {
  const double length = glm::length(direction);
  return length > 0 && length < infinity ? direction / length : fallback;
}

template <typename Value>
std::vector<Value> gather(const std::vector<Value>& values, std::span<const std::uint32_t> order) {
  std::vector<Value> gathered;
  if (values.empty()) return gathered;
  gathered.reserve(order.size());
  for (const std::uint32_t index : order) gathered.push_back(values[index]);
  return gathered;
}

Mesh gather_vertices(const Mesh& mesh, std::span<const std::uint32_t> order) {
  return {gather(mesh.positions, order), gather(mesh.normals, order),    gather(mesh.tangents, order),
          gather(mesh.uvs, order),       gather(mesh.second_uvs, order), gather(mesh.colors, order)};
}

}  // namespace

Box bounds_of(const Mesh& mesh) {
  Box bounds;
  for (const glm::vec3& position : mesh.positions) bounds.include(position);
  return bounds;
}

Mesh transformed(Mesh mesh, const Transform& transform) {
  const bool mirrored = glm::determinant(transform.basis) < 0;
  const Mat3 for_normals = glm::transpose(glm::inverse(transform.basis));
  for (glm::vec3& position : mesh.positions) position = transform * Vec3(position);
  for (glm::vec3& normal : mesh.normals) normal = unit_or(for_normals * Vec3(normal), {0, 1, 0});
  for (glm::vec4& tangent : mesh.tangents) {
    tangent = {unit_or(transform.basis * Vec3(tangent), {1, 0, 0}), (tangent.w < 0) != mirrored ? -1.F : 1.F};
  }
  if (mirrored) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
    }
  }
  return mesh;
}

Mesh with_indices(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  constexpr std::uint32_t unused = ~0U;
  if (indices.empty()) return {};
  // Only the span that is used is numbered, so one leaf of a large tree costs little.
  const auto [least, most] = std::ranges::minmax(indices);
  std::vector<std::uint32_t> renumbered(most - least + 1, unused);
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> corners;
  corners.reserve(indices.size());
  for (const std::uint32_t index : indices) {
    std::uint32_t& number = renumbered[index - least];
    if (number == unused) {
      number = static_cast<std::uint32_t>(order.size());
      order.push_back(index);
    }
    corners.push_back(number);
  }
  Mesh result = gather_vertices(mesh, order);
  result.indices = std::move(corners);
  return result;
}

Mesh flat_shaded(const Mesh& mesh) {
  Mesh result = gather_vertices(mesh, mesh.indices);
  result.indices.resize(mesh.indices.size());
  std::iota(result.indices.begin(), result.indices.end(), 0);
  result.normals.clear();
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    result.normals.insert(result.normals.end(), 3, unit_or(mesh.face_normal(triangle), {0, 1, 0}));
  }
  return result;
}

void add_tangents(Mesh& mesh) {
  std::vector<Vec3> along_u(mesh.positions.size(), Vec3(0));
  std::vector<Vec3> along_v = along_u;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const std::span corners(&mesh.indices[triangle * 3], 3);
    const Vec3 first = mesh.corner(triangle, 1) - mesh.corner(triangle, 0);
    const Vec3 second = mesh.corner(triangle, 2) - mesh.corner(triangle, 0);
    const Vec2 first_uv = mesh.uvs[corners[1]] - mesh.uvs[corners[0]];
    const Vec2 second_uv = mesh.uvs[corners[2]] - mesh.uvs[corners[0]];
    const double sign = first_uv.x * second_uv.y < first_uv.y * second_uv.x ? -1 : 1;
    for (const std::uint32_t corner : corners) {
      along_u[corner] += (first * second_uv.y - second * first_uv.y) * sign;
      along_v[corner] += (second * first_uv.x - first * second_uv.x) * sign;
    }
  }
  mesh.tangents.clear();
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Vec3 normal = mesh.normals[vertex];
    const Vec3 any = unit_or(glm::cross(normal, std::abs(normal.x) < 0.5 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)), {1, 0, 0});
    const glm::vec3 tangent = unit_or(along_u[vertex] - normal * glm::dot(normal, along_u[vertex]), any);
    // V runs down a picture, and the bitangent up it.
    mesh.tangents.emplace_back(tangent, glm::dot(glm::cross(normal, Vec3(tangent)), along_v[vertex]) > 0 ? -1 : 1);
  }
}

void append_shape(Mesh& shape, const Mesh& other) {
  const auto first = static_cast<std::uint32_t>(shape.positions.size());
  shape.positions.insert(shape.positions.end(), other.positions.begin(), other.positions.end());
  for (const std::uint32_t index : other.indices) shape.indices.push_back(first + index);
}

Mesh clipped(const Mesh& mesh, const Plane& plane) {
  Mesh kept;
  std::vector<double> distances;
  std::vector<std::uint32_t> renumbered;
  distances.reserve(mesh.positions.size());
  renumbered.reserve(mesh.positions.size());
  for (const glm::vec3& position : mesh.positions) {
    renumbered.push_back(static_cast<std::uint32_t>(kept.positions.size()));
    if (distances.emplace_back(plane.distance_to(position)) > 0) kept.positions.push_back(position);
  }
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> on_edge;
  const auto crossing = [&](const std::pair<std::uint32_t, std::uint32_t>& edge) {
    const auto [known, is_new] = on_edge.try_emplace(edge, kept.positions.size());
    const double share = distances[edge.first] / (distances[edge.first] - distances[edge.second]);
    if (is_new)
      kept.positions.emplace_back(glm::mix(Vec3(mesh.positions[edge.first]), Vec3(mesh.positions[edge.second]), share));
    return known->second;
  };
  kept.indices.reserve(mesh.indices.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::array<std::uint32_t, 4> corners{};
    std::size_t count = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = mesh.indices[first + corner];
      const std::uint32_t to = mesh.indices[first + (corner + 1) % 3];
      if (distances[from] > 0) corners[count++] = renumbered[from];
      if ((distances[from] > 0) != (distances[to] > 0)) corners[count++] = crossing(std::minmax(from, to));
    }
    for (std::size_t last = 2; last < count; ++last) {
      for (const std::uint32_t corner : {corners[0], corners[last - 1], corners[last]}) kept.indices.push_back(corner);
    }
  }
  return kept;
}

}  // namespace underfoot
