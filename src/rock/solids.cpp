#include "rock/solids.hpp"

#include <fmt/core.h>

#include "rock/block_out.hpp"
#include "underfoot/geometry/hull.hpp"
#include "underfoot/geometry/polygon.hpp"

namespace underfoot::rock {
namespace {

Vec3 tidy(const Vec3& point) { return {round_to(point.x, 1e3), round_to(point.y, 1e3), round_to(point.z, 1e3)}; }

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

bool enters(Mesh shape, const Box& way) {
  for (const Plane& plane :
       {Plane{{0, -1, 0}, -way.max.y}, Plane{{1, 0, 0}, way.min.x}, Plane{{-1, 0, 0}, -way.max.x}}) {
    shape = clipped(shape, plane);
  }
  return !shape.indices.empty();
}

/// The middle of the triangle that scores highest, among those that are `apart_m` from every socket so far.
template <typename Score>
void add_socket(const std::string& kind, const Mesh& shape, double apart_m, const Score& score,
                std::vector<Socket>& sockets) {
  Socket best{kind};
  double best_score = 0;
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const Vec3 normal = shape.face_normal(triangle);
    const Vec3 at = (shape.corner(triangle, 0) + shape.corner(triangle, 1) + shape.corner(triangle, 2)) / 3.0;
    // A broad face holds what is put on it.
    const double own = score(at, glm::normalize(normal)) * std::sqrt(std::sqrt(glm::length(normal)));
    const auto is_near = [&](const Socket& other) { return glm::distance(other.at, at) < apart_m; };
    if (!(own > best_score) || std::ranges::any_of(sockets, is_near)) continue;
    best_score = own;
    best = {kind, tidy(at), tidy(glm::normalize(normal))};
  }
  if (best_score > 0) sockets.push_back(best);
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

Step check_way_under(const RockRecipe& recipe, const Mesh& shape, const Piece& piece) {
  const Box way = way_under(recipe);
  bool is_blocked = enters(shape, way);
  for (const Polytope& solid : polytopes_of(piece)) {
    is_blocked = is_blocked || enters(convex_hull(solid.points).value_or(Mesh{}), way);
  }
  return {"way_under",
          fmt::format("{:g} by {:g} m is {}", recipe.opening_m.x, recipe.opening_m.y,
                      is_blocked ? "not clear, so give the arch more triangles or another seed" : "clear"),
          is_blocked ? Step::Outcome::failed : Step::Outcome::passed, Step::Kind::check};
}

std::vector<Socket> sockets_of(const RockRecipe& recipe, const Mesh& shape) {
  std::vector<Socket> sockets;
  if (recipe.form == RockForm::clinker) return sockets;
  const Vec3& size = recipe.size_m;
  const double apart_m = 0.2 * std::max(size.x, size.z);
  const auto flatness = [&](const Vec3& at, const Vec3& normal) {
    const double height = (at.y - recipe.piece.sink_m) / size.y;
    return std::max(normal.y - (sockets.empty() ? 0 : 0.8), 0.0) * normal.y * normal.y * height * height * height;
  };
  for (int count = recipe.form == RockForm::boulder ? 1 : 4; count > 0; --count) {
    add_socket("top", shape, apart_m, flatness, sockets);
  }
  for (const Vec3& side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    const auto squareness = [&](const Vec3& at, const Vec3& normal) {
      const double off_middle = std::abs(at.y / size.y - 0.5);
      return std::max(glm::dot(normal, side) - 0.6, 0.0) * std::max(glm::dot(at, side), 0.0) * (0.35 - off_middle);
    };
    add_socket("side", shape, apart_m, squareness, sockets);
  }
  return sockets;
}

}  // namespace underfoot::rock
