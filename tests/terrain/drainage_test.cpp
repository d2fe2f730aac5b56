#include "terrain/drainage.hpp"

#include <span>

#include "support/grids.hpp"

namespace underfoot::test {
namespace {

TEST(Drainage, FillsEachBasinToWhereItSpills) {
  // A pit inside a wider basin. The pit's own rim, at 3, is under the level at which the basin spills.
  Grid<float> heights(7, 3, 9);
  std::ranges::copy(std::array<float, 7>{5, 2, 3, 1, 6, 4, 0}, &heights.at(0, 1));
  const Grid<float> filled = drain(heights, 0).filled_m;
  EXPECT_THAT(std::span(&filled.at(0, 1), 7), testing::ElementsAre(5, 5, 5, 5, 6, 4, 0));
}

TEST(Drainage, EqualsTheSlowFillOnFlatsNestedBasinsAndHoles) {
  for_all(400, [](Random& random) {
    const Grid<float> heights = random_heights(random);
    EXPECT_THAT(drain(heights, random.bits()).filled_m.values,
                testing::Pointwise(testing::NanSensitiveFloatNear(0), slowly_filled(heights).values));
  });
}

TEST(Drainage, EveryCellDrainsOffTheMapWithoutClimbing) {
  for_all(300, [](Random& random) {
    const Grid<float> heights = random_heights(random);
    const auto [filled, receivers] = drain(heights, random.bits());
    for (std::size_t start = 0; start < receivers.size(); ++start) {
      if (std::isnan(heights.values[start])) continue;
      std::size_t cell = start;
      for (std::size_t steps = 0; receivers[cell] != cell; cell = receivers[cell]) {
        ASSERT_LT(++steps, receivers.size()) << "a loop";
        ASSERT_TRUE(std::ranges::count(samples_beside(heights, cell), receivers[cell]));
        ASSERT_LE(filled.values[receivers[cell]], filled.values[cell]);
      }
      ASSERT_TRUE(is_exit(heights, cell));
    }
  });
}

TEST(Drainage, ACatchmentCountsAllThatDrainsThroughIt) {
  for_all(100, [](Random& random) {
    const std::vector<std::uint32_t> receivers = drain(random_heights(random), random.bits()).receivers;
    std::vector<std::uint32_t> counted(receivers.size(), 1);
    for (std::size_t start = 0; start < receivers.size(); ++start) {
      for (std::size_t cell = start; receivers[cell] != cell; cell = receivers[cell]) ++counted[receivers[cell]];
    }
    const Flow flow = accumulate_flow(receivers);
    EXPECT_EQ(flow.catchments, counted);
    std::vector<bool> has_come(receivers.size());
    for (const std::uint32_t cell : flow.upstream_first) {
      EXPECT_FALSE(has_come[receivers[cell]]);
      has_come[cell] = true;
    }
    EXPECT_THAT(has_come, testing::Each(true));
  });
}

}  // namespace
}  // namespace underfoot::test
