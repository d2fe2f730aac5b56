#include "geometry/hull.hpp"
#include "piece/levels.hpp"
#include "piece/pose.hpp"
#include "piece/wrap.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

ModelNode node_of(const std::string& name, const Polytope& shape, const Vec3& at = Vec3(0),
                  std::optional<std::size_t> parent = std::nullopt) {
  return {{name, {{flat_shaded(convex_hull(transformed(shape, {.origin = at}).points).value())}}}, parent};
}

bool is_solid_at(const Piece& piece, const Vec3& point, double margin = 0) {
  return std::ranges::any_of(polytopes_of(piece), [&](const Polytope& solid) {
    return distance_outside(convex_hull(solid.points).value(), point) < margin;
  });
}

TEST(Pose, EachRestsOnAnotherFace) {
  const Piece brick{
      .id = "brick", .footprint_m = 0, .height_m = 0, .collision = {{.size = {1, 2, 4}, .at = {0, 1, 0}}}};
  const std::array heights{2.0, 4.0, 4.0, 1.0, 1.0};
  const std::array ups{Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(1, 0, 0)};
  for (int index = 0; index < pose_count; ++index) {
    const Pose pose = poses_of(brick)[index];
    Box bounds;
    for (const Vec3& point : transformed(polytopes_of(brick)[0], pose.transform).points) bounds.include(point);
    EXPECT_EQ(bounds.min.y, 0);
    EXPECT_EQ(bounds.max.y, heights[index]);
    EXPECT_EQ(flatten(bounds.centre()), Vec2(0));
    EXPECT_NEAR(pose.radius_m, glm::length(flatten(bounds.max)), 1e-8);
    EXPECT_EQ(pose.transform.basis[1], ups[index]);
  }
}

TEST(Levels, TakeChildrenButNotOtherLevels) {
  const Polytope box = box_polytope({1, 1, 1});
  const std::vector nodes{node_of("near", box), node_of("moss", box, Vec3(0), 0), node_of("far", box, Vec3(0), 0),
                          node_of("other", box)};
  const std::vector<Model> levels = select_levels({.id = "a", .levels = {{"near"}, {"FAR"}}}, nodes);
  EXPECT_EQ(triangle_count(levels[0]), 24U);
  EXPECT_EQ(triangle_count(levels[1]), 12U);
  EXPECT_EQ(triangle_count(select_levels({.id = "a"}, nodes)[0]), 48U);
  EXPECT_EQ(error_of([&] { select_levels({.id = "a", .levels = {{"nera"}}}, nodes); }),
            R"(lods[0].node: a.glb has no node "nera"; did you mean "near"?)");
}

TEST(Wrap, StandsTheModelOnItsOriginAndMeasuresIt) {
  const WrappedPiece wrapped = wrap({node_of("", box_polytope({3, 2, 4}), {10, 5, -7})}, {.id = "box", .scale = 0.5});
  EXPECT_NEAR(wrapped.piece.footprint_m, 1.25, 1e-3);
  EXPECT_EQ(wrapped.piece.height_m, 1);
  EXPECT_EQ(wrapped.piece.sink_m, 0);
  EXPECT_EQ(bounds_of(shape_of(wrapped.levels[0])).min, Vec3(-0.75, 0, -1));
  ASSERT_EQ(wrapped.piece.collision.size(), 1U);
  EXPECT_NEAR(volume_of(convex_hull(polytopes_of(wrapped.piece)[0].points).value()), 3, 1e-6);
}

TEST(Wrap, FitsATreeAtItsTrunk) {
  const std::vector tree{node_of("", cylinder_polytope(0.25, 4), {1, 2, 0}),
                         node_of("", sphere_polytope(3), {2, 6, 0})};
  const Piece piece = wrap(tree, {.id = "tree", .fit = Fit::trunk}).piece;
  ASSERT_EQ(piece.collision.size(), 1U);
  EXPECT_NEAR(piece.collision[0].radius, 0.25, 0.01);
  EXPECT_EQ(flatten(piece.collision[0].at), Vec2(0));
  EXPECT_NEAR(piece.footprint_m, 4, 0.01);
  EXPECT_EQ(piece.up, Up::world);
}

TEST(Wrap, LeavesTheWayUnderAnArchClear) {
  const std::vector arch{node_of("", box_polytope({1.3, 3, 1}), {-2.1, 1.5, 0}),
                         node_of("", box_polytope({1.3, 3, 1}), {2.1, 1.5, 0}),
                         node_of("", box_polytope({5.5, 1, 1}), {0, 3.5, 0})};
  const Piece piece = wrap(arch, {.id = "arch"}).piece;
  for (const double x : {-1.3, 0.0, 1.3}) {
    for (const double y : {0.1, 1.5, 2.8}) EXPECT_FALSE(is_solid_at(piece, {x, y, 0})) << x << ' ' << y;
  }
  EXPECT_LE(piece.collision.size(), 4U);
  for (const Vec3& inside : {Vec3(-2, 0.2, 0), Vec3(2, 2, 0), Vec3(0, 3.5, 0)}) {
    EXPECT_TRUE(is_solid_at(piece, inside, 0.001)) << inside.x;
  }
}

TEST(Wrap, MakesSmallerLevelsThatKeepTheOutlineAndSolidsThatFit) {
  Random random(1);
  Polytope ball;
  for (int point = 0; point < 1500; ++point) {
    ball.points.push_back(glm::normalize(Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}) *
                          Vec3(2, 1, 1.5));
  }
  const WrappedPiece wrapped = wrap({node_of("", ball)}, {.id = "ball", .levels = 3});
  const std::vector<Lod>& levels = wrapped.piece.levels;
  ASSERT_EQ(levels.size(), 3U);
  EXPECT_LE(levels[1].triangles, levels[0].triangles / 4);
  EXPECT_LE(levels[2].triangles, levels[0].triangles / 16);
  EXPECT_GT(volume_of(shape_of(wrapped.levels[2])), 0.9 * volume_of(shape_of(wrapped.levels[0])));
  EXPECT_TRUE(levels[0].shadow && !levels[1].shadow);
  for (std::size_t corner = 0; corner < 9000; corner += 97) {
    EXPECT_TRUE(is_solid_at(wrapped.piece, shape_of(wrapped.levels[0]).positions.at(corner % 8000), 0.16));
  }
}

TEST(Wrap, KeepsAuthoredLevelsAndSkipsCollisionNodes) {
  const std::vector nodes{node_of("Rock_LOD1.001", box_polytope({1, 1, 1}), {5, 0, 0}),
                          node_of("UCX_Rock", box_polytope({2, 2, 2})), node_of("Rock_LOD0", cylinder_polytope(1, 1)),
                          node_of("Rock-convcolonly", box_polytope({9, 9, 9}))};
  const auto [piece, levels] = wrap(nodes, {.id = "rock"});
  EXPECT_EQ(bounds_of(shape_of(levels[1])).centre(), Vec3(0, 0.5, 0));
  EXPECT_EQ(piece.levels[0].triangles, 60U);
  EXPECT_EQ(piece.levels[1].triangles, 12U);
}

TEST(Wrap, GivesAFlatModelAThinBox) {
  const Mesh card{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
  EXPECT_EQ(wrap({{{"", {{card}}}}}, {.id = "card"}).piece.collision.at(0).size, Vec3(1, 1, 0.01));
  EXPECT_THAT(error_of([] { wrap({}, {.id = "none"}); }), testing::HasSubstr("no triangles"));
}

}  // namespace
}  // namespace underfoot::test
