#include <set>

#include "geometry/hull.hpp"
#include "geometry/triangle_surface.hpp"
#include "support/worlds.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot::test {
namespace {

TEST(RectTree, FindsWhatALoopFinds) {
  for_all(50, [](Random& random) {
    const auto random_rect = [&] {
      return Rect::around(random.within(Rect::around({0, 0}, 50)), random.between(0, 10));
    };
    std::vector<Rect> rects(random.below(200));
    std::ranges::generate(rects, random_rect);
    const Rect query = random_rect();
    std::multiset<std::size_t> expected;
    std::multiset<std::size_t> found;
    for (std::size_t index = 0; index < rects.size(); ++index) {
      if (rects[index].touches(query)) expected.insert(index);
    }
    RectTree(rects).for_each_touching(query, [&](std::size_t index) { found.insert(index); });
    EXPECT_EQ(found, expected);
  });
}

TEST(Heightfield, IsTheSurfaceThatIsDrawn) {
  for_all(5, [](Random& random) {
    const Rect bounds{{-40, 10}, {200, 130}};
    const auto field = hills(random.bits(), bounds, 50);
    const TriangleSurface drawn(shape_of(Ground(*field).draw(Biomes(), bounds, {0, 0}).front()));
    for (int sample = 0; sample < 2000; ++sample) {
      const Vec2 point = random.within(bounds);
      ASSERT_NEAR(field->at(point).height, drawn.at(point).height, 1e-9);
      ASSERT_LT(glm::distance(field->at(point).gradient, drawn.at(point).gradient), 1e-9);
    }
    EXPECT_TRUE(field->at(bounds.max).exists());
    EXPECT_FALSE(field->at(bounds.max + 0.001).exists());
    EXPECT_FALSE(drawn.at(bounds.min - 0.001).exists());
  });
}

TEST(Heightfield, ManyHeightsAtOnceAreTheSameToTheBit) {
  for_all(20, [](Random& random) {
    const Rect bounds{{-40, 10}, {200, 130}};
    const auto field = hills(random.bits(), bounds, 50);
    std::vector<double> xs{bounds.min.x, bounds.max.x, not_a_number, 1e300};
    std::vector<double> zs{bounds.min.y, bounds.max.y, 20, 20};
    for (int count = random.below(500); count > 0; --count) {
      xs.push_back(random.between(-50, 210));
      zs.push_back(random.between(0, 140));
    }
    std::vector<double> heights(xs.size());
    field->heights_at(xs, zs, heights);
    for (std::size_t index = 0; index < xs.size(); ++index) {
      const GroundPoint expected = field->at({xs[index], zs[index]});
      ASSERT_TRUE(expected.exists() ? heights[index] == expected.height : std::isnan(heights[index]));
    }
  });
}

TEST(Heightfield, NotANumberIsAHole) {
  Grid<float> heights(4, 4, 2);
  heights.at(0, 0) = NAN;
  const Heightfield field(heights, {{0, 0}, {3, 3}});
  EXPECT_FALSE(field.at({0.2, 0.2}).exists());
  EXPECT_EQ(field.at({0.8, 0.8}).height, 2);
  EXPECT_EQ(triangle_count(Ground(field).draw(Biomes(), field.bounds(), {0, 0}).front()), 17U);
}

TEST(TriangleSurface, GivesTheTopOfAClosedMesh) {
  const TriangleSurface box(convex_hull(box_polytope({4, 2, 4}).points).value());
  EXPECT_EQ(box.at({0, 0}).height, 1);
  EXPECT_EQ(box.at({2, -2}).height, 1);
  EXPECT_FALSE(box.at({2.1, 0}).exists());
}

TEST(Hull, FacesOutwardAndHoldsEveryPoint) {
  EXPECT_NEAR(volume_of(convex_hull(box_polytope({1, 2, 3}).points).value()), 6, 1e-9);
  EXPECT_FALSE(convex_hull(box_polytope({1, 0, 3}).points));
  for_all(20, [](Random& random) {
    std::vector<Vec3> points(60);
    for (Vec3& point : points) point = {random.between(-1, 1), random.between(0, 3), random.between(-2, 2)};
    const Mesh hull = convex_hull(points).value();
    const Mesh reduced = convex_hull(reduce_hull(hull, 60, 0.05).points).value();
    for (const Vec3& point : points) {
      EXPECT_LT(distance_outside(hull, point), 1e-5);
      EXPECT_LT(distance_outside(reduced, point), 0.0501);
    }
  });
}

TEST(Polytope, RoundShapesKeepTheirStatedError) {
  EXPECT_LT(distance_outside(convex_hull(cylinder_polytope(1, 9).points).value(), Vec3(0)), -0.98);
  EXPECT_LT(distance_outside(convex_hull(sphere_polytope(1).points).value(), Vec3(0)), -0.93);
}

TEST(Mesh, StaysOutwardWhenMirrored) {
  const Mesh box = flat_shaded(convex_hull(box_polytope({1, 1, 1}).points).value());
  const Mesh mirrored = transformed(box, {{{-2, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
  EXPECT_NEAR(volume_of(mirrored), 2, 1e-9);
  EXPECT_EQ(mirrored.normals, flat_shaded(mirrored).normals);
}

}  // namespace
}  // namespace underfoot::test
