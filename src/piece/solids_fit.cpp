#include "underfoot/base/hash.hpp"
#include "underfoot/geometry/hull.hpp"
#include "underfoot/geometry/measure.hpp"
#include "underfoot/geometry/simplify.hpp"
#include "underfoot/piece/checks.hpp"

namespace underfoot {
namespace {

constexpr double point_count = 1000;

/// Points spread over the mesh, one to each `share` of area, less those below `ground_y`.
std::vector<Vec3> spread_over(const Mesh& mesh, double share, double ground_y) {
  std::vector<Vec3> points;
  double owed = share / 2;
  std::uint64_t rolls = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count() && share > 0; ++triangle) {
    for (owed += glm::length(mesh.face_normal(triangle)) / 2; owed >= share; owed -= share) {
      ++rolls;
      Vec2 way(unit(hash(1, rolls)), unit(hash(2, rolls)));
      if (way.x + way.y > 1) way = 1.0 - way;
      const Vec3 point = mesh.corner(triangle, 0) * (1 - way.x - way.y) + mesh.corner(triangle, 1) * way.x +
                         mesh.corner(triangle, 2) * way.y;
      if (point.y >= ground_y) points.push_back(point);
    }
  }
  return points;
}

/// A mesh with what is inside it and near it.
class Filled {
 public:
  explicit Filled(const Mesh& mesh) : mesh_(&mesh), bounds_(bounds_of(mesh)), nearest_(mesh) {}

  [[nodiscard]] bool reaches(const Vec3& point, double distance) const {
    return bounds_.grown(distance).touches({point, point}) &&
           (nearest_.is_within(point, distance) || encloses(*mesh_, point));
  }

 private:
  const Mesh* mesh_;
  Box bounds_;
  NearestOnMesh nearest_;
};

}  // namespace

SolidsFit measure_fit(const Mesh& shape, std::span<const Polytope> solids, double ground_y) {
  SolidsFit fit{.tolerance_m = std::max(0.1, 0.08 * glm::length(bounds_of(shape).size()))};
  const Mesh plain = simplify(shape, 2000, fit.tolerance_m / 8);
  std::vector<Mesh> hulls;
  double hulls_m2 = 0;
  for (const Polytope& solid : solids) {
    hulls_m2 += area_of(hulls.emplace_back(convex_hull(solid.points).value_or(Mesh{})));
  }

  const Filled drawn(plain);
  std::vector<Filled> solid;
  for (std::size_t index = 0; index < hulls.size(); ++index) {
    if (hulls[index].indices.empty()) continue;
    solid.emplace_back(hulls[index]);
    const double own_m2 = area_of(hulls[index]);
    const double share = std::min(hulls_m2 / point_count, own_m2 / 16);
    std::vector<Vec3> points = spread_over(hulls[index], share, ground_y);
    // On a slope, even a buried solid can show.
    if (points.empty()) points = spread_over(hulls[index], share, -infinity);
    const auto stray =
        std::ranges::count_if(points, [&](const Vec3& point) { return !drawn.reaches(point, fit.tolerance_m); });
    if (stray == 0) continue;
    fit.stray += static_cast<double>(stray) / static_cast<double>(points.size()) * own_m2 / hulls_m2;
    if (stray == std::ssize(points) && !fit.adrift) fit.adrift = index;
  }

  const std::vector<Vec3> points = spread_over(plain, area_of(plain) / point_count, ground_y);
  for (const Vec3& point : points) {
    const auto covers = [&](const Filled& one) { return one.reaches(point, fit.tolerance_m); };
    if (std::ranges::none_of(solid, covers)) fit.uncovered += 1 / static_cast<double>(points.size());
  }
  return fit;
}

}  // namespace underfoot
