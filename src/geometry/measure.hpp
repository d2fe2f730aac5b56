#pragma once

#include <optional>

#include "geometry/bounds_tree.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// A point on a mesh.
struct MeshPoint {
  std::uint32_t triangle = 0;
  /// Of the triangle's corners. They add up to 1.
  Vec3 weights{1, 0, 0};
  double distance = infinity;
};

/// The weights of `a`, `b` and `c` that give their triangle's nearest point to `point`.
Vec3 nearest_weights(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);

/// Finds a mesh's nearest point to another.
class NearestOnMesh {
 public:
  /// `mesh` must have a triangle, and outlive this.
  explicit NearestOnMesh(const Mesh& mesh);

  /// It is quickest when the answer is on or beside the triangle `hint`, and the same whatever that is.
  [[nodiscard]] MeshPoint to(const Vec3& point, std::optional<std::uint32_t> hint = std::nullopt) const;
  /// Of one triangle only.
  [[nodiscard]] MeshPoint on(std::uint32_t triangle, const Vec3& point) const;
  [[nodiscard]] bool is_within(const Vec3& point, double distance) const;

 private:
  /// The nearer of `best` and any point within `reach`.
  [[nodiscard]] MeshPoint search(const Vec3& point, double reach, MeshPoint best) const;

  const Mesh* mesh_;
  BoxTree tree_;
};

double area_of(const Mesh& mesh);

/// For each index: a triangle across the edge from that corner to the next, or its own if there is none.
std::vector<std::uint32_t> neighbours_of(const Mesh& mesh);

/// Whether a mesh wraps round `point`, by its winding number (Jacobson, Kavan and Sorkine-Hornung, 2013).
/// It need not be closed.
bool encloses(const Mesh& mesh, const Vec3& point);

}  // namespace underfoot
