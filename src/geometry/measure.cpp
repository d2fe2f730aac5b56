#include "geometry/measure.hpp"

#include <utility>

namespace underfoot {
namespace {

std::vector<Box> boxes_of(const Mesh& mesh) {
  std::vector<Box> boxes(mesh.triangle_count());
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    boxes[corner / 3].include(mesh.corner(corner / 3, corner % 3));
  }
  return boxes;
}

double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

// By the corner, edge or face whose Voronoi region holds the point (Ericson, Real-Time Collision Detection, 2005).
Vec3 nearest_weights(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const auto along_edges = [&](const Vec3& corner) {
    return Vec2(glm::dot(b - a, point - corner), glm::dot(c - a, point - corner));
  };
  const Vec2 from_a = along_edges(a);
  const Vec2 from_b = along_edges(b);
  const Vec2 from_c = along_edges(c);
  if (from_a.x <= 0 && from_a.y <= 0) return {1, 0, 0};
  if (from_b.x >= 0 && from_b.y <= from_b.x) return {0, 1, 0};
  if (from_c.y >= 0 && from_c.x <= from_c.y) return {0, 0, 1};
  const auto wedge = [](const Vec2& first, const Vec2& second) { return first.x * second.y - second.x * first.y; };
  const Vec3 areas(wedge(from_b, from_c), wedge(from_c, from_a), wedge(from_a, from_b));
  if (areas.z <= 0 && from_a.x >= 0 && from_b.x <= 0 && a != b) {
    const double share = share_of(from_a.x, from_a.x - from_b.x);
    return {1 - share, share, 0};
  }
  if (areas.y <= 0 && from_a.y >= 0 && from_c.y <= 0 && a != c) {
    const double share = share_of(from_a.y, from_a.y - from_c.y);
    return {1 - share, 0, share};
  }
  const double whole = areas.x + areas.y + areas.z;
  if (whole > 0 && (areas.x > 0 || from_b.y < from_b.x || from_c.x < from_c.y)) return areas / whole;
  const double share = std::clamp(share_of(from_b.y - from_b.x, from_b.y - from_b.x + from_c.x - from_c.y), 0.0, 1.0);
  return {0, 1 - share, share};
}

NearestOnMesh::NearestOnMesh(const Mesh& mesh) : mesh_(&mesh), tree_(boxes_of(mesh)) {}

MeshPoint NearestOnMesh::on(std::uint32_t triangle, const Vec3& point) const {
  const Mat3 corners(mesh_->corner(triangle, 0), mesh_->corner(triangle, 1), mesh_->corner(triangle, 2));
  const Vec3 weights = nearest_weights(point, corners[0], corners[1], corners[2]);
  return {triangle, weights, glm::distance(point, corners * weights)};
}

MeshPoint NearestOnMesh::search(const Vec3& point, double reach, MeshPoint best) const {
  tree_.for_each_touching(Box{point, point}.grown(reach * (1 + 1e-9) + 1e-12), [&](std::uint32_t triangle) {
    const MeshPoint found = on(triangle, point);
    if (found.distance < best.distance || (found.distance == best.distance && triangle < best.triangle)) best = found;
  });
  return best;
}

MeshPoint NearestOnMesh::to(const Vec3& point, std::optional<std::uint32_t> hint) const {
  MeshPoint best = on(hint.value_or(0), point);
  double reach = std::max(glm::length(tree_.bounds().size()) / 256, 1e-9);
  while (reach * 4 < best.distance) {
    best = search(point, reach, best);
    reach *= 2;
  }
  return search(point, best.distance, best);
}

bool NearestOnMesh::is_within(const Vec3& point, double distance) const {
  return search(point, distance, {}).distance <= distance;
}

double area_of(const Mesh& mesh) {
  double area = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    area += glm::length(mesh.face_normal(triangle)) / 2;
  }
  return area;
}

std::vector<std::uint32_t> neighbours_of(const Mesh& mesh) {
  constexpr std::uint32_t none = ~0U;
  const std::vector<std::uint32_t>& indices = mesh.indices;
  const auto end_of = [&](std::uint32_t corner) { return indices[corner - corner % 3 + (corner + 1) % 3]; };
  // Each vertex's corners, as a linked list.
  std::vector<std::uint32_t> first(mesh.positions.size(), none);
  std::vector<std::uint32_t> next(indices.size());
  for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
    next[corner] = std::exchange(first[indices[corner]], corner);
  }
  std::vector<std::uint32_t> neighbours(indices.size());
  for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
    std::uint32_t other = first[end_of(corner)];
    while (other != none && end_of(other) != indices[corner]) other = next[other];
    neighbours[corner] = (other != none ? other : corner) / 3;
  }
  return neighbours;
}

bool encloses(const Mesh& mesh, const Vec3& point) {
  double half_angle = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const Vec3 a = glm::normalize(mesh.corner(triangle, 0) - point);
    const Vec3 b = glm::normalize(mesh.corner(triangle, 1) - point);
    const Vec3 c = glm::normalize(mesh.corner(triangle, 2) - point);
    half_angle += std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return std::abs(half_angle) > std::numbers::pi;
}

}  // namespace underfoot
