#include "rock/fitting.hpp"

#include "geometry/hull.hpp"
#include "geometry/polygon.hpp"
#include "rock/block_out.hpp"

namespace underfoot::rock {
namespace {

void add_hull(std::span<const Vec3> points, std::vector<CollisionShape>& shapes) {
  const std::optional<Mesh> hull = convex_hull(points);
  if (!hull) return;
  Polytope reduced = reduce_hull(*hull, 48, 0.005 * glm::length(bounds_of(points).size()));
  for (Vec3& point : reduced.points) point = tidy(point);
  // A block that barely shows over the ground can be flat after rounding.
  if (convex_hull(reduced.points)) shapes.push_back({.kind = CollisionShape::Kind::hull, .points = reduced.points});
}

void add_hull(const Mesh& part, std::vector<CollisionShape>& shapes) {
  add_hull(std::vector<Vec3>(part.positions.begin(), part.positions.end()), shapes);
}

/// Two legs and a span.
std::vector<CollisionShape> arch_solids(const Mesh& shape, const Box& way) {
  const Plane lintel{{0, 1, 0}, way.max.y + 0.002};
  std::vector<CollisionShape> shapes;
  for (const double side : {-1, 1}) add_hull(clipped(clipped(shape, lintel.flipped()), {{side, 0, 0}, 0}), shapes);
  add_hull(clipped(shape, lintel), shapes);
  return shapes;
}

}  // namespace

std::vector<CollisionShape> solids_of(const RockRecipe& recipe, const Mesh& shape, std::span<const Polytope> blocks) {
  const Vec3& size = recipe.size_m;
  std::vector<CollisionShape> shapes;
  if (recipe.form == RockForm::clinker) return shapes;
  if (recipe.form == RockForm::arch) return arch_solids(shape, way_under(recipe));
  if (recipe.form == RockForm::slab) return {{.size = tidy(size * Vec3(0.96, 1, 0.96)), .at = {0, size.y / 2, 0}}};
  if (recipe.form == RockForm::boulder) {
    add_hull(shape, shapes);
    return shapes;
  }
  for (const Polytope& block : blocks) add_hull(block.points, shapes);
  return shapes;
}

}  // namespace underfoot::rock
