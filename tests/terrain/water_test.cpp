#include "terrain/water.hpp"

#include "support/files.hpp"
#include "support/grids.hpp"
#include "support/worlds.hpp"
#include "terrain/land.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

Heightfield field_of(const Grid<float>& heights, const Vec2& spacing = Vec2(1)) {
  return {heights, {{-7, 3}, Vec2(-7, 3) + Vec2(heights.columns - 1, heights.rows - 1) * spacing}};
}

WateredGround watered(const Heightfield& ground, const WaterSettings& settings) {
  Progress progress;
  return add_water(ground, settings, progress);
}

std::size_t cell_under(const Heightfield& ground, const Vec3& point) {
  const glm::ivec2 at(glm::round((flatten(point) - ground.bounds().min) * ground.samples_per_m()));
  return at.y * ground.heights_m().columns + at.x;
}

/// Generated land, hills that were never eroded, or a small grid of flats and pits.
WateredGround random_watered(Random& random) {
  Progress progress;
  WaterSettings settings{.river_catchment_m2 = random.between(60, 600), .river_width_m = random.between(1, 5)};
  if (random.chance(0.6)) settings.sea_level_m = 0;
  switch (random.below(3)) {
    case 0:
      return watered(generate_land({.form = static_cast<LandSettings::Form>(random.below(2)), .size_m = {200, 160}},
                                   random.bits(), 1, progress),
                     settings);
    case 1:
      return watered(*hills(random.bits(), Rect::around({0, 0}, 90), random.between(1, 20)), settings);
    default:
      settings.river_catchment_m2 = 16;
      return watered(field_of(random_heights(random)), settings);
  }
}

TEST(Water, LakesEqualTheSlowFill) {
  for_all(200, [](Random& random) {
    const Grid<float> heights = random_heights(random);
    const auto [ground, water] =
        watered(field_of(heights), {.lake_area_m2 = 0, .lake_depth_m = 0, .river_catchment_m2 = 1e9});
    const Grid<float> filled = slowly_filled(heights);
    const Grid<float> depths = water_depths(ground, water.levels);
    double wet_m2 = 0;
    for (std::size_t cell = 0; cell < depths.values.size(); ++cell) {
      ASSERT_EQ(depths.values[cell], std::isnan(filled.values[cell]) ? 0 : filled.values[cell] - heights.values[cell]);
      wet_m2 += depths.values[cell] > 0 ? 1 : 0;
    }
    for (const Lake& lake : water.lakes) {
      EXPECT_EQ(lake.level_m, filled.values[cell_under(ground, lake.deepest)]);
      wet_m2 -= lake.area_m2;
    }
    EXPECT_NEAR(wet_m2, 0, 1e-6);
  });
}

TEST(Water, ASmallOrShallowBasinStaysDryAndOneCutOffFromTheSeaIsALake) {
  Grid<float> heights(20, 5, 4);
  heights.at(0, 2) = -2;
  heights.at(3, 2) = -3;
  for (int column = 6; column < 16; ++column) heights.at(column, 2) = 3.5;
  const auto lakes = [&](double area_m2, double depth_m) {
    return watered(field_of(heights), {0, area_m2, depth_m, 1e9}).water.lakes;
  };
  EXPECT_THAT(lakes(0, 0), testing::SizeIs(2));
  EXPECT_THAT(lakes(2, 0), testing::ElementsAre(testing::Field(&Lake::area_m2, testing::DoubleNear(10, 1e-9))));
  EXPECT_THAT(lakes(0, 1), testing::ElementsAre(testing::Field(&Lake::level_m, 4)));
  EXPECT_EQ(watered(field_of(heights), {0}).water.levels.heights_m().at(0, 2), 0);
}

TEST(Water, RiversRunDownhillOnTheGroundAsDrawnAndWiden) {
  std::size_t points = 0;
  for_all(60, [&](Random& random) {
    const auto [ground, water] = random_watered(random);
    const std::vector<float>& bed = ground.heights_m().values;
    for (const River& river : water.rivers) {
      for (std::size_t rank = 1; rank < river.points.size(); ++rank, ++points) {
        const std::size_t from = cell_under(ground, river.points[rank - 1]);
        const std::size_t to = cell_under(ground, river.points[rank]);
        // Along a triangle's edge the ground is a straight line.
        ASSERT_TRUE(std::ranges::count(samples_beside(ground.heights_m(), from), to));
        ASSERT_LE(bed[to], bed[from]);
        ASSERT_LE(river.points[rank].y, river.points[rank - 1].y);
        ASSERT_GT(river.points[rank - 1].y, bed[from]);
        ASSERT_GE(river.widths_m[rank], river.widths_m[rank - 1]);
      }
    }
  });
  EXPECT_GT(points, 5000U);
}

TEST(Water, EveryRiverEndsWhereItSays) {
  std::set<River::End> met;
  for_all(60, [&](Random& random) {
    const auto [ground, water] = random_watered(random);
    std::map<std::size_t, int> visits;
    for (const River& river : water.rivers) {
      for (const Vec3& point : river.points) ++visits[cell_under(ground, point)];
    }
    for (const River& river : water.rivers) {
      const Vec3 mouth = river.points.back();
      const std::size_t cell = cell_under(ground, mouth);
      met.insert(river.end);
      const std::array<bool, 4> is_so{std::ranges::count(water.lakes, mouth.y, &Lake::level_m) > 0, visits[cell] > 1,
                                      water.sea_level_m == mouth.y, is_exit(ground.heights_m(), cell)};
      ASSERT_TRUE(is_so[static_cast<std::size_t>(river.end)]) << static_cast<int>(river.end);
    }
  });
  EXPECT_THAT(met, testing::SizeIs(4));
}

TEST(Water, ARiversBedGoesOnThroughTheShallows) {
  // A valley that runs east, and meets a sea that deepens by 2 cm a metre at column 60.
  Grid<float> heights(100, 41);
  for (int row = 0; row < 41; ++row) {
    for (int column = 0; column < 100; ++column)
      heights.at(column, row) = static_cast<float>(0.02 * (60 - column) + 0.01 * std::abs(row - 20));
  }
  const WateredGround made = watered(field_of(heights), {.sea_level_m = 0, .river_catchment_m2 = 400});
  for (int column = 55; column < 100; ++column) EXPECT_LT(made.ground.heights_m().at(column, 20), -0.2) << column;
}

TEST(Water, CarvingDrainsNoLakeAndRaisesNothingButPits) {
  for_all(60, [](Random& random) {
    const Grid<float> heights = random_heights(random);
    const auto [ground, water] = watered(
        field_of(heights), {.lake_area_m2 = 4, .river_catchment_m2 = 16, .river_width_m = random.between(1, 6)});
    const Grid<float> before = slowly_filled(heights);
    const Grid<float> filled = slowly_filled(ground.heights_m());
    for (const Lake& lake : water.lakes) EXPECT_EQ(filled.values[cell_under(ground, lake.deepest)], lake.level_m);
    for (std::size_t cell = 0; cell < heights.values.size(); ++cell) {
      ASSERT_FALSE(ground.heights_m().values[cell] > before.values[cell]);
      ASSERT_EQ(std::isnan(ground.heights_m().values[cell]), std::isnan(heights.values[cell]));
    }
  });
}

TEST(Water, DistancesAreToTheNearestWetSample) {
  for_all(60, [](Random& random) {
    const Grid<float> heights = random_heights(random);
    const Vec2 spacing = random.within({{0.5, 0.5}, {3, 3}});
    const auto [ground, water] = watered(field_of(heights, spacing), {.river_catchment_m2 = 1e9});
    const Grid<float> depths = water_depths(ground, water.levels);
    const auto place = [&](std::size_t cell) { return Vec2(cell % heights.columns, cell / heights.columns) * spacing; };
    for (std::size_t cell = 0; cell < depths.values.size(); ++cell) {
      double nearest = 1e6;
      for (std::size_t other = 0; other < depths.values.size(); ++other) {
        if (depths.values[other] > 0) nearest = std::min(nearest, glm::distance(place(cell), place(other)));
      }
      ASSERT_NEAR(std::min<double>(water.distances.heights_m().values[cell], 1e6), nearest, 1e-4);
    }
  });
}

TEST(Water, NothingScattersUnderItUnlessItAsksAndBiomesFollowIt) {
  const auto piece = [](const std::string& more) { return R"({"class": "clutter", "footprint_m": 0.2)" + more + "}"; };
  const MemoryFiles files{{"w/kit/pebble.piece.json", piece("")},
                          {"w/kit/weed.piece.json", piece(R"(, "water_depth_m": [0.5, 2])")},
                          {"w/world.json", R"({"format": 1, "seed": 4,
      "ground": {"kind": "generated", "size_m": 300, "water": true},
      "biomes": [{"name": "bank", "water_distance_m": [0, 5]}, {"name": "dry"}]})"}};
  const World world = load_world("w/world.json", files).world;
  const Scatter& scatter = world.scatter;
  std::map<std::string, int> counts;
  for (const Placement& placement : scatter.placements_in(scatter.surface().bounds())) {
    const GroundPoint point = scatter.surface().at(flatten(placement.at));
    const std::string& id = scatter.kit()[placement.piece].id;
    EXPECT_TRUE((id == "weed" ? Range{0.5, 2} : Range{0, 0}).contains(point.water_depth_m)) << id;
    const std::string& biome = scatter.biomes().all()[placement.biome].name;
    EXPECT_EQ(biome == "bank", point.water_distance_m <= 5);
    ++counts[id];
    ++counts[biome];
  }
  for (const char* name : {"pebble", "weed", "bank", "dry"}) EXPECT_GT(counts[name], 5) << name;
}

TEST(Water, ABadValueIsNamed) {
  const Heightfield ground = field_of({4, 4});
  EXPECT_THAT(error_of([&] { watered(ground, {.lake_area_m2 = -1}); }), HasSubstr("ground.water.lake_area_m2"));
  EXPECT_THAT(error_of([&] { watered(ground, {.river_width_m = 0}); }), HasSubstr("ground.water.river_width_m"));
}

}  // namespace
}  // namespace underfoot::test
