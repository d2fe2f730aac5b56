#include "base/hash.hpp"
#include "geometry/hull.hpp"
#include "geometry/measure.hpp"
#include "geometry/simplify.hpp"
#include "piece/checks.hpp"

namespace underfoot {
namespace {

constexpr double point_count = 1000;

/// Points spread over the mesh, one to each `share` of area, less those below `ground_y`.
std::vector<Vec3> spread_over(const Mesh& mesh, double share, double ground_y) {
  std::vector<Vec3> points;
  double owed = share / 2;
  std::uint64_t rolls = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count() && share > 0; ++triangle) {
    owed += glm::length(mesh.face_normal(triangle)) / 2;
    while (owed >= share) {
      owed -= share;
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

  [[nodiscard]] double distance_to(const Vec3& point) const { return nearest_.to(point).distance; }

 private:
  const Mesh* mesh_;
  Box bounds_;
  NearestOnMesh nearest_;
};

}  // namespace

SolidsFit measure_fit(const Mesh& shape, std::span<const Polytope> solids, double ground_y) {
  std::vector<Mesh> hulls;
  hulls.reserve(solids.size());
  for (const Polytope& solid : solids) hulls.push_back(convex_hull(solid.points).value_or(Mesh{}));
  return measure_fit(shape, hulls, ground_y, std::max(0.1, 0.08 * glm::length(bounds_of(shape).size())));
}

SolidsFit measure_fit(const Mesh& shape, std::span<const Mesh> solids, double ground_y, double tolerance_m) {
  SolidsFit fit{.tolerance_m = tolerance_m};
  const Mesh plain = simplify(shape, 2000, tolerance_m / 8);
  if (plain.indices.empty()) return fit;
  double solids_m2 = 0;
  for (const Mesh& solid : solids) solids_m2 += area_of(solid);

  const Filled drawn(plain);
  std::vector<Filled> filled;
  double furthest_m = 0;
  for (std::size_t index = 0; index < solids.size(); ++index) {
    if (solids[index].indices.empty()) continue;
    filled.emplace_back(solids[index]);
    const double own_m2 = area_of(solids[index]);
    const double share = std::min(solids_m2 / point_count, own_m2 / 16);
    std::vector<Vec3> points = spread_over(solids[index], share, ground_y);
    // On a slope, even a buried solid can show.
    if (points.empty()) points = spread_over(solids[index], share, -infinity);
    const auto count = static_cast<double>(points.size());
    if (std::erase_if(points, [&](const Vec3& point) { return drawn.reaches(point, tolerance_m); }) == 0 && count > 0)
      fit.adrift = fit.adrift.value_or(index);
    for (const Vec3& point : points) {
      fit.stray += own_m2 / solids_m2 / count;
      const double distance_m = drawn.distance_to(point);
      if (distance_m > furthest_m) fit.furthest_stray = point;
      furthest_m = std::max(furthest_m, distance_m);
    }
  }

  furthest_m = 0;
  const std::vector<Vec3> points = spread_over(plain, area_of(plain) / point_count, ground_y);
  for (const Vec3& point : points) {
    if (std::ranges::any_of(filled, [&](const Filled& one) { return one.reaches(point, tolerance_m); })) continue;
    fit.uncovered += 1 / static_cast<double>(points.size());
    double distance_m = infinity;
    for (const Filled& one : filled) distance_m = std::min(distance_m, one.distance_to(point));
    if (distance_m > furthest_m) fit.furthest_uncovered = point;
    furthest_m = std::max(furthest_m, distance_m);
  }
  return fit;
}

}  // namespace underfoot
