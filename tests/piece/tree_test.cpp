#include <numbers>

#include "geometry/boundary.hpp"
#include "geometry/hull.hpp"
#include "piece/wrap.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

constexpr Vec3 upward(0, 1, 0);

/// The middle of a trunk at each height.
using Spine = std::function<Vec3(double height)>;

ModelNode trunk_of(const Spine& spine, double radius) {
  constexpr std::uint32_t sides = 8;
  Mesh mesh;
  for (std::uint32_t at = 0; at < 13 * sides; ++at) {
    const double angle = 2 * std::numbers::pi * at / sides;
    const std::uint32_t ring = at / sides;
    mesh.positions.emplace_back(spine(ring / 2.0) + radius * Vec3(std::cos(angle), 0, std::sin(angle)));
    const std::uint32_t next = ring * sides + (at + 1) % sides;
    if (ring < 12) mesh.indices.insert(mesh.indices.end(), {at, at + sides, next, next, at + sides, next + sides});
  }
  return {{"trunk", {{flat_shaded(mesh)}}}};
}

ModelNode leaves_of(Random& random, const Vec3& middle) {
  const auto any_way = [&] {
    return glm::normalize(Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
  };
  Mesh mesh;
  for (std::uint32_t first = 0; first < 4 * 600; first += 4) {
    const Vec3 at = middle + any_way() * random.between(0.5, 2);
    const Vec3 along = any_way() * 0.15;
    const Vec3 across = glm::normalize(glm::cross(along, any_way())) * 0.15;
    for (const Vec3& corner : {along + across, along - across, -along - across, across - along})
      mesh.positions.emplace_back(at + corner);
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  return {{"leaves", {{flat_shaded(mesh)}}}};
}

/// How many points of a grid the mesh hides, seen along z.
int cover_of(const Mesh& mesh) {
  std::set<std::pair<int, int>> hidden;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    std::array<Vec2, 3> corners{};
    Rect bounds;
    for (std::size_t corner = 0; corner < 3; ++corner)
      bounds.include(corners[corner] = Vec2(mesh.corner(triangle, corner)) * 25.0);
    for (auto x = static_cast<int>(bounds.min.x); x <= bounds.max.x; ++x) {
      for (auto y = static_cast<int>(bounds.min.y); y <= bounds.max.y; ++y) {
        int sides = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const Vec2 edge = corners[(corner + 1) % 3] - corners[corner];
          sides += edge.x * (y - corners[corner].y) > edge.y * (x - corners[corner].x) ? 1 : -1;
        }
        if (std::abs(sides) == 3) hidden.emplace(x, y);
      }
    }
  }
  return static_cast<int>(hidden.size());
}

TEST(Tree, ALeaningOrBowedTrunkCollidesWhereItIsDrawn) {
  for_all(12, [](Random& random) {
    const double angle = random.between(0, 7);
    const Vec3 toward(std::cos(angle), 0, std::sin(angle));
    const double lean = random.between(0, 0.5);
    const double bow = random.chance(0.5) ? random.between(0.03, 0.1) : 0;
    const Spine spine = [&](double height) { return upward * height + toward * height * (lean + bow * height); };
    const double radius = random.between(0.12, 0.35);
    const WrappedPiece tree =
        wrap({trunk_of(spine, radius), leaves_of(random, spine(6))}, {"tree", "tree", 1, 1, Fit::trunk});
    const auto outside_m = [&](const Vec3& point) {
      double least = infinity;
      for (const Polytope& solid : polytopes_of(tree.piece))
        least = std::min(least, distance_outside(convex_hull(solid.points).value(), point));
      return least;
    };
    for (int level = 2; level <= 20; ++level) {
      const Vec3 middle = spine(level / 10.0);
      EXPECT_LE(outside_m(middle), 0) << level;
      for (const Vec3& side : {toward, -toward, glm::cross(toward, upward)}) {
        EXPECT_LT(outside_m(middle + side * radius), 0.1) << level;
        EXPECT_GT(outside_m(middle + side * (radius + 0.25)), 0) << level;
      }
    }
  });
}

TEST(Tree, KeepsItsCrownAtEveryLevel) {
  for_all(4, [](Random& random) {
    const Spine upright = [](double height) { return upward * height; };
    const WrappedPiece tree =
        wrap({trunk_of(upright, 0.2), leaves_of(random, upright(6))}, {"tree", "tree", 1, 3, Fit::trunk});
    ASSERT_EQ(tree.levels.size(), 3U);
    for (std::size_t level = 1; level < 3; ++level) {
      EXPECT_LE(triangle_count(tree.levels[level]), triangle_count(tree.levels[level - 1]) / 2);
      EXPECT_NEAR(1.0 * cover_of(shape_of(tree.levels[level])) / cover_of(shape_of(tree.levels[0])), 1, 0.2) << level;
    }
  });
}

}  // namespace
}  // namespace underfoot::test
