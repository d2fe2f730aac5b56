#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

/// The lowest and highest that the rim of a boulder's foot is above the ground.
Range clearance(const Scatter& scatter, const Placement& placement) {
  Range found{infinity, -infinity};
  for (const Vec3& corner : scatter.solids_of(placement.piece)[0].points) {
    if (corner.y > 0) continue;
    const Vec3 point = scatter.transform_of(placement) * corner;
    const double above = point.y - scatter.surface().at(flatten(point)).height;
    found = {std::min(found.low, above), std::max(found.high, above)};
  }
  return found;
}

TEST(Standing, APieceLeansWithASlopeOrStaysUprightAndNeitherFloats) {
  for_all(20, [](Random& random) {
    ScatterInput input = dense_rocks({boulder("leans"), boulder("upright", 1, 4)});
    input.kit[1].up = Up::world;
    const Vec2 gradient = random.within(Rect::around({0, 0}, 0.8));
    input.surface = plane(gradient, Rect::around({0, 0}, 64));
    const Scatter scatter(input);
    const std::vector<Placement> placements = scatter.placements_in(Rect::everywhere());
    ASSERT_GT(placements.size(), 100U);
    for (const Placement& placement : placements) {
      const Vec3 up = scatter.transform_of(placement).basis[1] / placement.scale;
      const Vec3 expected = placement.piece == 0 ? glm::normalize(Vec3(-gradient.x, 1, -gradient.y)) : Vec3(0, 1, 0);
      ASSERT_LT(glm::distance(up, expected), 1e-5);
      const Range above = clearance(scatter, placement);
      ASSERT_LT(above.high, 1e-5);
      ASSERT_GT(above.high, placement.piece == 0 ? -1e-5 : -0.16) << "it sinks no further than it must";
    }
  });
}

TEST(Standing, NothingFloatsOnHills) {
  // The ground is felt at points, so a crease between two can leave a sliver of air under the rim.
  for_all(10, [](Random& random) {
    ScatterInput input = dense_rocks({boulder("leans"), boulder("upright", 0.7, 4), boulder("wide", 6, 8, "landform")});
    input.kit[1].up = Up::world;
    class_named(input, "landform").chance = 1;
    input.surface = hills(random.bits(), Rect::around({0, 0}, 150), 40);
    const Scatter scatter(input);
    std::vector<double> air;
    for (const Placement& placement : scatter.placements_in(Rect::everywhere()))
      air.push_back(clearance(scatter, placement).high);
    std::ranges::sort(air);
    EXPECT_LT(air.at(air.size() * 99 / 100), 0.005);
    EXPECT_LT(air.back(), 0.05);
  });
}

TEST(Standing, SinksByItsScaledDepth) {
  ScatterInput input = dense_rocks({boulder("a")});
  input.kit[0].sink_m = 0.2;
  const Placement placement = Scatter(input).placements_in(Rect::around({0, 0}, 20)).at(0);
  EXPECT_DOUBLE_EQ(placement.at.y, -0.2 * placement.scale);
  EXPECT_DOUBLE_EQ(placement.radius_m, placement.scale);
}

TEST(Standing, OnlyAPieceWithSolidsBlocks) {
  ScatterInput input{.kit = {boulder("a"), boulder("b"), boulder("c", 1, 1, "clutter"), {.id = "d"}}};
  input.kit[1].walk_over = true;
  const Scatter scatter(input);
  for (std::size_t piece = 0; piece < 4; ++piece) EXPECT_EQ(scatter.solids_of(piece).size(), piece == 0 ? 1U : 0U);
}

}  // namespace
}  // namespace underfoot::test
