#include "underfoot/terrain/land.hpp"

#include "support/property.hpp"
#include "underfoot/base/fingerprint.hpp"
#include "underfoot/terrain/water.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

Heightfield land(const LandSettings& settings, std::uint64_t seed, unsigned threads = 1) {
  Progress progress;
  return generate_land(settings, seed, threads, progress);
}

Water water_of(const Heightfield& ground) {
  Progress progress;
  return add_water(ground, {.sea_level_m = 0, .lake_area_m2 = 400, .lake_depth_m = 1}, progress).water;
}

double share_under_sea(const Heightfield& ground) {
  const std::vector<float>& heights = ground.heights_m().values;
  return static_cast<double>(std::ranges::count_if(heights, [](float height) { return height < 0; })) /
         static_cast<double>(heights.size());
}

int count_steeper_than(const Heightfield& ground, float rise) {
  const Grid<float>& heights = ground.heights_m();
  int count = 0;
  for (std::size_t cell = heights.columns; cell < heights.values.size(); ++cell) {
    count += std::abs(heights.values[cell] - heights.values[cell - heights.columns]) > rise ? 1 : 0;
  }
  return count;
}

TEST(Land, HasTheSizeHeightAndSeaThatItIsAskedFor) {
  for_all(12, [](Dice& dice) {
    const LandSettings settings{.form = static_cast<LandSettings::Form>(dice.below(2)),
                                .origin_m = dice.within(Rect::around({0, 0}, 5000)),
                                .size_m = dice.within({{150, 150}, {400, 400}}),
                                .spacing_m = dice.between(1, 3),
                                .height_m = dice.between(5, 80),
                                .sea = dice.between(0.45, 0.7)};
    const Heightfield ground = land(settings, dice.bits());
    EXPECT_EQ(ground.bounds().min, settings.origin_m);
    EXPECT_EQ(ground.bounds().max, settings.origin_m + settings.size_m);
    EXPECT_NEAR(std::ranges::max(ground.heights_m().values), *settings.height_m, 1e-3);
    EXPECT_NEAR(share_under_sea(ground), *settings.sea, 0.15);
  });
}

TEST(Land, AnIslandHasSeaAllRound) {
  for_all(12, [](Dice& dice) {
    const Heightfield ground = land({.size_m = dice.within({{100, 100}, {300, 300}})}, dice.bits());
    const Grid<float>& all = ground.heights_m();
    for (int row = 0; row < all.rows; ++row) ASSERT_LT(std::max(all.at(0, row), all.at(all.columns - 1, row)), 0);
    for (int column = 0; column < all.columns; ++column) {
      ASSERT_LT(std::max(all.at(column, 0), all.at(column, all.rows - 1)), 0);
    }
  });
}

TEST(Land, ExtremeSettingsGiveNumbers) {
  for_all(40, [](Dice& dice) {
    const auto end = [&] { return static_cast<double>(dice.below(2)); };
    const LandSettings settings{.form = static_cast<LandSettings::Form>(dice.below(2)),
                                .size_m = {8 + 200 * end(), 8 + 200 * end()},
                                .hill_size_m = 8 + 5000 * end(),
                                .sea = 0.95 * end(),
                                .high_ground = end(),
                                .cliffs = end(),
                                .erosion = end(),
                                .lakes = end()};
    const Heightfield ground = land(settings, dice.bits());
    for (const float height : ground.heights_m().values) ASSERT_LT(std::abs(height), 1e5);
  });
}

TEST(Land, CliffsAndLakesComeWhenTheyAreAskedFor) {
  LandSettings plain{.form = LandSettings::Form::land, .size_m = Vec2(512), .cliffs = 0, .lakes = 0};
  LandSettings wild = plain;
  wild.cliffs = wild.lakes = 1;
  const Heightfield without = land(plain, 1);
  const Heightfield with = land(wild, 1);
  EXPECT_GT(count_steeper_than(with, 2), 3 * count_steeper_than(without, 2));
  EXPECT_THAT(water_of(without).lakes, testing::IsEmpty());
  EXPECT_THAT(water_of(with).lakes, testing::Contains(testing::Truly([](const Lake& lake) {
                return lake.area_m2 > 2000 && lake.level_m - lake.deepest.y > 4;
              })));
}

// Saved games depend on these. A change that moves them needs a new world format, and format 1 must keep them.
TEST(Land, StoredHashesOfHeightsAndWaterHoldForAnyThreadCount) {
  const std::array<std::array<std::uint64_t, 2>, 4> stored{{{12095240629521071432U, 14771192484495909367U},
                                                            {14147194833376509879U, 13702634902141282734U},
                                                            {18313477268896051347U, 9415560795705321042U},
                                                            {11953286046446673799U, 13158928334931749889U}}};
  for (std::size_t seed = 0; seed < stored.size(); ++seed) {
    for (const unsigned threads : {1U, 2U, 8U}) {
      const Heightfield dry =
          land({.form = static_cast<LandSettings::Form>(seed % 2), .size_m = {400, 320}}, seed, threads);
      Progress progress;
      const auto [ground, water] = add_water(dry, {.sea_level_m = 0}, progress);
      Fingerprint wet;
      for (const Heightfield* field : {&ground, &water.levels, &water.distances}) {
        for (const float value : field->heights_m().values) wet.add(value);
      }
      EXPECT_EQ((std::array{dry.fingerprint(), wet.value()}), stored[seed]);
    }
  }
}

TEST(Land, ABadValueIsNamed) {
  EXPECT_THAT(error_of([] { land({.size_m = Vec2(9000)}, 0); }), HasSubstr("ground.size_m"));
  EXPECT_THAT(error_of([] { land({.spacing_m = 0}, 0); }), HasSubstr("ground.spacing_m"));
  EXPECT_THAT(error_of([] { land({.cliffs = 1.5}, 0); }), HasSubstr("ground.cliffs"));
}

}  // namespace
}  // namespace underfoot::test
