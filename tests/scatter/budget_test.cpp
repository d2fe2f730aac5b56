#include "underfoot/scatter/budget.hpp"

#include "support/worlds.hpp"
#include "underfoot/world/report.hpp"

namespace underfoot::test {
namespace {

std::size_t count_within(const std::vector<Vec2>& points, const Vec2& centre, double radius) {
  return std::ranges::count_if(points, [&](const Vec2& point) { return glm::distance(point, centre) <= radius; });
}

std::vector<Vec2> points_of(const ScatterInput& input, const Rect& region) {
  std::vector<Vec2> points;
  for (const Placement& placement : Scatter(input).placements_in(region)) points.push_back(flatten(placement.at));
  return points;
}

/// Some best circle has two points on its rim, or only one point in it.
std::size_t slow_worst_count(const std::vector<Vec2>& points, double radius) {
  std::size_t worst = points.empty() ? 0 : 1;
  for (const Vec2& a : points) {
    for (const Vec2& b : points) {
      const double half = glm::distance(a, b) / 2;
      if (half == 0 || half > radius) continue;
      const Vec2 across = Vec2(a.y - b.y, b.x - a.x) / (2 * half) * std::sqrt(radius * radius - half * half);
      worst = std::max(worst, count_within(points, (a + b) / 2.0 + across, radius + 1e-9));
    }
  }
  return worst;
}

TEST(WorstSpot, EqualsTryingEveryCircleThroughTwoPoints) {
  for_all(40, [](Random& random) {
    std::vector<Vec2> points(random.below(150));
    for (Vec2& point : points) point = random.within(Rect::around({-1000, 30}, 100));
    const double radius = random.between(5, 120);
    const WorstSpot spot = find_worst_spot(points, radius);
    EXPECT_EQ(spot.count, count_within(points, spot.at, radius));
    EXPECT_GE(spot.count, slow_worst_count(points, radius - 1e-4));
    EXPECT_LE(spot.count, slow_worst_count(points, radius));
  });
}

TEST(Budget, NoCircleTouchesMoreBlocksThanItCanPayFor) {
  for_all(200, [](Random& random) {
    const Budget budget{4 + random.below(random.chance(0.5) ? 200 : 20'000), random.between(1, 2000)};
    const BudgetBlocks blocks = budget_blocks(budget);
    for (int trial = 0; trial < 200; ++trial) {
      const Vec2 centre = trial < 4 ? Vec2(trial & 1, trial >> 1) * (blocks.size_m / 2)
                                    : random.within(Rect::around({0, 0}, blocks.size_m));
      const CellBlock near = CellBlock::covering(Rect::around(centre, budget.within_m), blocks.size_m);
      int most = 0;
      for (std::size_t index = 0; index < near.count(); ++index) {
        if (near[index].bounds(blocks.size_m).distance_to(centre) <= budget.within_m) most += blocks.quota;
      }
      ASSERT_LE(most, budget.count);
    }
  });
}

TEST(Budget, FullBlocksHoldTwoThirdsOfAnyBudgetFromOneHundred) {
  for (int count = 100; count < 100'000; count += 1 + count / 400) {
    const BudgetBlocks blocks = budget_blocks({count, 1});
    ASSERT_GE(3.14159 / (blocks.size_m * blocks.size_m) * blocks.quota, 0.66 * count) << count;
  }
}

TEST(Budget, IsExceededAtNoPoint) {
  for_all(30, [](Random& random) {
    ScatterInput input = dense_rocks({boulder("a", 0.6), boulder("b")});
    input.seed = random.bits();
    const Budget budget{random.below(random.chance(0.3) ? 6 : 260), random.between(30, 120), true};
    class_named(input, "rock").budget = budget;
    const std::vector<Vec2> points = points_of(input, Rect::around(random.within(Rect::around({0, 0}, 1e5)), 350));
    EXPECT_LE(find_worst_spot(points, budget.within_m).count, static_cast<std::size_t>(budget.count));
    EXPECT_EQ(points.empty(), budget.count == 0);
  });
}

TEST(Budget, DenseGroundKeepsSixtyPercent) {
  // A chance of 0.07 leaves about 390 within 260 m when nothing is enforced.
  for (const auto& [count, chance] :
       {std::pair{100, 0.07}, {200, 0.07}, {100, 1.0}, {149, 1.0}, {200, 1.0}, {1500, 1.0}}) {
    ScatterInput input = dense_rocks({boulder("a")});
    class_named(input, "rock").chance = chance;
    class_named(input, "rock").budget = Budget{count, 260, true};
    const auto per_m2 = static_cast<double>(points_of(input, Rect::around({0, 0}, 1000)).size()) / 4e6;
    EXPECT_GE(per_m2 * 3.14159 * 260 * 260, 0.6 * count) << count << " at " << chance;
  }
}

TEST(Budget, HandPlacementsAreExemptAndReported) {
  ScatterInput input = dense_rocks({boulder("a")});
  for (int index = 0; index < 30; ++index) input.settings.placed.push_back({"a", {index * 5 - 75, 0}});
  for (const bool enforce : {false, true}) {
    class_named(input, "rock").budget = Budget{20, 400, enforce};
    const Scatter scatter(input);
    const Rect region = Rect::around({0, 0}, 100);
    Progress progress;
    const Report report = make_report(scatter, region, scatter.placements_in(region), 1, progress);
    EXPECT_EQ(report.classes.at(0).by_hand, 30U);
    EXPECT_EQ(report.classes.at(0).worst_spot.count, report.placements - 30);
    EXPECT_GT(report.classes.at(0).by_hand_at_worst_spot, 0U);
    EXPECT_EQ(report.classes.at(0).over_budget(), !enforce);
    EXPECT_EQ(report.warnings.size(), enforce ? 0U : 1U);
  }
}

}  // namespace
}  // namespace underfoot::test
