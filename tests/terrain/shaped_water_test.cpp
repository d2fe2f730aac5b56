// Water follows pads and layers.
#include "support/layers.hpp"
#include "terrain/layers/water_bodies.hpp"
#include "terrain/neighbours.hpp"

namespace underfoot::test {
namespace {

using Kind = Layer::Kind;

Ground with_pad(const Ground& dry, const WaterSettings& settings, const Pad& pad) {
  Progress unwatched;
  return LayerStack::lay({.ground = dry.watered(settings, unwatched), .pads = {&pad, 1}}, Ground()).ground;
}

double depth_at(const Ground& ground, const Vec2& point) { return ground.surface()->at(point).water_depth_m; }

/// Lets every level fall until it can fall no more, and then keeps those that water reaches.
Grid<float> flooded_slowly(const Ground& ground) {
  const auto layers = ground.layers()->laid_before(ground.layers()->entries().size());
  ShapedSamples reader(ground.unshaped(), layers, *ground.heightfield());
  const int side = ground.heightfield()->samples().x;
  std::vector<ShapedSamples::Sample> samples;
  std::vector<float> filled;
  std::vector<int> free;
  for (int index = 0; index < side * side; ++index) {
    const ShapedSamples::Sample& sample = samples.emplace_back(reader.at({index % side, index / side}));
    const bool is_inside = reader.all_samples().grown(-1).contains({index % side, index / side});
    const bool is_free = !sample.is_held() && sample.is_reshaped && is_inside && !std::isnan(sample.height_m);
    const float dry_m = is_free || std::isnan(sample.height_m) ? 1e9F : sample.height_m;
    filled.push_back(sample.is_held() ? sample.level_m : dry_m);
    if (is_free) free.push_back(index);
  }
  const auto repeat = [&](const std::function<bool(int, std::size_t)>& step) {
    for (bool has_changed = true; std::exchange(has_changed, false); std::ranges::reverse(free)) {
      for (const int index : free)
        for_each_neighbour(index, side, side,
                           [&](std::size_t other) { has_changed = step(index, other) || has_changed; });
    }
  };
  repeat([&](int index, std::size_t other) {
    const float way_out = std::max(filled[other], samples[index].height_m);
    return way_out < filled[index] && (filled[index] = way_out, true);
  });
  Grid<float> levels(side, side);
  std::ranges::transform(samples, levels.values.begin(), &ShapedSamples::Sample::level_m);
  std::vector<bool> is_pool(samples.size());
  repeat([&](int index, std::size_t other) {
    const bool is_reached =
        is_pool[other] || samples[index].has_sunk || samples[other].level_m > samples[index].height_m;
    if (is_pool[index] || !is_reached || filled[index] <= samples[index].height_m) return false;
    levels.values[index] = std::fmax(levels.values[index], filled[index]);
    is_pool[index] = true;
    return true;
  });
  return levels;
}

TEST(ShapedWater, ItFloodsJustWhatASlowFloodDoes) {
  int flooded = 0;
  for_all(30, [&](Random& random) {
    const Ground base = watered_hills(random.below(3), 200);
    std::vector<Layer> layers(8);
    for (Layer& layer : layers) layer = random_layer(random, base.extent());
    const Ground ground = laid(base, layers);
    const Grid<float> expected = flooded_slowly(ground);
    for (int index = 0; index < std::ssize(expected.values); ++index) {
      const float height = ground.heightfield()->heights_m().values[index];
      const float level = ground.water()->levels.heights_m().values[index];
      if (std::isnan(height)) continue;
      ASSERT_TRUE(is_same_level(level > height ? level : std::nanf(""), expected.values[index]))
          << level << " for " << expected.values[index] << " at " << index % 201 << ", " << index / 201;
      flooded += level > height && depth_at(base, Vec2(index % 201, index / 201)) == 0 ? 1 : 0;
    }
  });
  EXPECT_GT(flooded, 10'000);
}

TEST(ShapedWater, ADockFloodsHoweverLongItIsAndAPitInlandStaysDry) {
  const Ground coast = ground_of(400, [](const Vec2& at) { return std::min(at.x / 8, 5.0); });
  const WaterSettings sea{.sea_level_m = 2, .river_catchment_m2 = 1e12};
  const Ground dock = with_pad(coast, sea, {{200, 50}, {380, 8}, 0, 0});
  EXPECT_EQ(depth_at(dock, {385, 50}), 2);
  EXPECT_EQ(dock.surface()->at({385, 60}).water_distance_m, 6);
  EXPECT_EQ(depth_at(with_pad(coast, sea, {{200, 50}, {80, 8}, 0, 0}), {200, 50}), 0);
}

TEST(ShapedWater, AMoundIsDryAndALakeHoldsItsLevelThroughABreach) {
  const Ground basin =
      ground_of(100, [](const Vec2& at) { return std::min({glm::distance(at, Vec2(32)) / 4, 5.0, 30 - at.x / 2}); });
  const Ground mound = with_pad(basin, {.river_catchment_m2 = 1e12}, {{32, 32}, {12, 12}, 7, 0});
  EXPECT_EQ(depth_at(mound, {32, 32}), 0);
  EXPECT_EQ(mound.surface()->at({32, 32}).water_distance_m, 7);
  const std::vector<Lake> lakes = water_bodies_of(mound).lakes;
  ASSERT_EQ(lakes.size(), 1);
  EXPECT_EQ(lakes[0].area_m2, mound.unshaped().water()->lakes.at(0).area_m2 - 13 * 13);
  EXPECT_EQ(glm::distance(flatten(lakes[0].deepest), Vec2(32)), 7);
  const Ground breach = with_pad(basin, {.river_catchment_m2 = 1e12}, {{54, 32}, {16, 4}, 1, 0});
  EXPECT_NEAR(depth_at(breach, {32, 32}), lakes[0].level_m, 1e-6);
  EXPECT_EQ(depth_at(breach, {70, 32}), 0);
}

TEST(ShapedWater, ADamCutsARiverAndADugBedTakesItDown) {
  const Ground valley = ground_of(64, [](const Vec2& at) { return 2 + at.x / 32 + std::abs(at.y - 32) / 4; });
  const std::vector<River> rivers =
      water_bodies_of(with_pad(valley, {.river_catchment_m2 = 600}, {{24, 32}, {8, 24}, 9, 0})).rivers;
  ASSERT_EQ(rivers.size(), 2);
  EXPECT_EQ(rivers[0].end, River::End::dry);
  EXPECT_GT(rivers[0].points.back().x, 28);
  EXPECT_LT(rivers[1].points.front().x, 20);
  const Ground pond = with_pad(valley, {.river_catchment_m2 = 600}, {{24, 32}, {12, 12}, -1, 0});
  EXPECT_GT(depth_at(pond, {24, 32}), 2);
  EXPECT_EQ(depth_at(pond, {24, 32}), depth_at(pond, {28, 36})) << "the river does not stand over the pond";
}

TEST(ShapedWater, ARiverRunsDownhillAndIsWetWhicheverWayItIsDrawn) {
  for_all(40, [](Random& random) {
    const Ground base(*watered_hills(random.below(3), 300).heightfield());
    Layer river{.kind = Kind::river, .width_m = random.between(1, 9), .depth_m = random.between(0.5, 2)};
    for (int point = 0; point < 4; ++point) river.points.push_back({{30 + 80 * point, random.between(100, 200)}});
    const Ground ground = laid(base, {river});
    const std::vector<River> rivers = water_bodies_of(ground).rivers;
    ASSERT_EQ(rivers.size(), 1);
    ASSERT_EQ(rivers[0].points.size(), ground.layers()->entries()[0].laid->line().size());
    double lowest_m = infinity;
    for (const Vec3& point : rivers[0].points) {
      const GroundPoint there = ground.surface()->at(flatten(point));
      EXPECT_LE(point.y, lowest_m);
      EXPECT_NEAR(there.height + there.water_depth_m, point.y, 0.35);
      lowest_m = point.y;
    }
  });
}

TEST(ShapedWater, ALakeHoldsItsLevelOnAnyGround) {
  for_all(30, [](Random& random) {
    const Ground base = watered_hills(random.below(3), 200);
    const Rect shore = Rect::around(random.within({Vec2(50), Vec2(150)}), 20);
    Layer lake = layer_of(Kind::lake, {shore.min, {shore.max.x, shore.min.y}, shore.max, {shore.min.x, shore.max.y}});
    lake.level_m = random.below(20);
    lake.depth_m = 3;
    const Ground ground = laid(base, {lake});
    const GroundPoint inside = ground.surface()->at(random.within(shore.grown(-1.5)));
    EXPECT_GT(inside.water_depth_m, 0);
    EXPECT_NEAR(inside.height + inside.water_depth_m, *lake.level_m, 1e-5);
    EXPECT_GE(depth_at(ground, shore.centre()), 3 - 1e-5);
    const Vec2 bank(std::ceil(shore.max.x), std::round(shore.centre().y));
    EXPECT_GE(ground.surface()->at(bank).height, *lake.level_m);
  });
}

}  // namespace
}  // namespace underfoot::test
