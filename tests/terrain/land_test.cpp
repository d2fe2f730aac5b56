#include "terrain/land.hpp"

#include "base/fingerprint.hpp"
#include "support/files.hpp"
#include "support/grids.hpp"
#include "support/processors.hpp"
#include "terrain/water.hpp"
#include "underfoot/pipeline/load.hpp"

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
  double errors = 0;
  int count = 0;
  for_all(24, [&](Random& random) {
    const LandSettings settings{.form = static_cast<LandSettings::Form>(random.below(2)),
                                .origin_m = random.within(Rect::around({0, 0}, 5000)),
                                .size_m = random.within({{150, 150}, {400, 400}}),
                                .spacing_m = random.between(1, 3),
                                .height_m = random.between(5, 80),
                                .sea = random.between(0.45, 0.7)};
    const Heightfield ground = land(settings, random.bits());
    EXPECT_EQ(ground.bounds().min, settings.origin_m);
    EXPECT_EQ(ground.bounds().max, settings.origin_m + settings.size_m);
    EXPECT_NEAR(std::ranges::max(ground.heights_m().values), *settings.height_m, 1e-3);
    EXPECT_NEAR(share_under_sea(ground), *settings.sea, settings.form == LandSettings::Form::land ? 0.08 : 0.15);
    errors += std::abs(share_under_sea(ground) - *settings.sea);
    ++count;
  });
  EXPECT_LT(errors / count, 0.05);
}

TEST(Land, TheLargestHillsStillRiseFromTheSea) {
  for_all(20, [](Random& random) {
    const Heightfield ground = land({.size_m = Vec2(128), .height_m = 30, .hill_size_m = 256}, random.bits());
    EXPECT_NEAR(std::ranges::max(ground.heights_m().values), 30, 1e-3);
  });
}

TEST(Land, AnIslandHasSeaAllRound) {
  for_all(12, [](Random& random) {
    const Heightfield ground = land({.size_m = random.within({{100, 100}, {300, 300}})}, random.bits());
    const Grid<float>& all = ground.heights_m();
    for (int row = 0; row < all.rows; ++row) ASSERT_LT(std::max(all.at(0, row), all.at(all.columns - 1, row)), 0);
    for (int column = 0; column < all.columns; ++column) {
      ASSERT_LT(std::max(all.at(column, 0), all.at(column, all.rows - 1)), 0);
    }
  });
}

TEST(Land, ExtremeSettingsGiveNumbers) {
  for_all(40, [](Random& random) {
    const auto end = [&] { return static_cast<double>(random.below(2)); };
    const LandSettings settings{.form = static_cast<LandSettings::Form>(random.below(2)),
                                .size_m = {8 + 200 * end(), 8 + 200 * end()},
                                .hill_size_m = 8 + 8 * end(),
                                .sea = 0.95 * end(),
                                .high_ground = end(),
                                .cliffs = end(),
                                .erosion = end(),
                                .lakes = end()};
    const Heightfield ground = land(settings, random.bits());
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

std::uint64_t hash_of(const Ground& ground) {
  const Water& water = *ground.water();
  Fingerprint print;
  for (const Heightfield* field : {ground.heightfield().get(), &water.levels, &water.distances}) {
    for (const float value : field->heights_m().values) print.add(value);
  }
  for (const Lake& lake : water.lakes) print.add(lake.level_m, lake.area_m2, lake.deepest.x, lake.deepest.z);
  for (const River& river : water.rivers) {
    for (const Vec3& point : river.points) print.add(point.x, point.y, point.z);
    for (const double width_m : river.widths_m) print.add(width_m, static_cast<double>(river.end));
  }
  return print.value();
}

// Saved games depend on these. A change that moves them needs a new world format, and format 1 must keep them.
TEST(Land, StoredHashesOfHeightsAndWaterHoldForAnyThreadCountAndSimdWidth) {
  Grid<float> pitted(200, 150);
  Random random(1);
  for (std::size_t cell = 0; cell < pitted.values.size(); ++cell) {
    const double bowl = glm::distance(Vec2(cell % 200, cell / 200), Vec2(60, 70));
    pitted.values[cell] =
        static_cast<float>(random.chance(0.0002) ? not_a_number : std::abs(bowl - 25) / 8 + random.below(3));
  }
  const std::map<std::string, std::uint64_t> stored{
      {R"("kind": "generated")", 16037078708482639024U},
      {R"("kind": "generated", "form": "land", "size_m": [400, 320])", 11414226759327951712U},
      {R"("kind": "generated", "form": "land", "size_m": 2048, "spacing_m": 3, "cliffs": 1)", 14816811975655338665U},
      {R"("kind": "heightmap", "file": "pitted.exr")", 5069662629947674188U}};
  for (const auto& [keys, expected] : stored) {
    SCOPED_TRACE(keys);
    const MemoryFiles files{{"w.json", R"({"seed": 5, "ground": {"water": true, )" + keys + "}}"},
                            {"pitted.exr", exr_of(pitted)}};
    on_every_processor([&, hash = expected](unsigned threads) {
      Progress progress;
      EXPECT_EQ(hash_of(load_world("w.json", files, threads, progress).world.ground), hash);
    });
  }
}

TEST(Land, ABadValueIsNamed) {
  EXPECT_THAT(error_of([] { land({.size_m = Vec2(9000)}, 0); }), HasSubstr("ground.size_m"));
  EXPECT_THAT(error_of([] { land({.spacing_m = 0}, 0); }), HasSubstr("ground.spacing_m"));
  EXPECT_THAT(error_of([] { land({.size_m = Vec2(256), .hill_size_m = 2000}, 0); }), HasSubstr("ground.hill_size_m"));
  EXPECT_THAT(error_of([] { land({.cliffs = 1.5}, 0); }), HasSubstr("ground.cliffs"));
}

}  // namespace
}  // namespace underfoot::test
