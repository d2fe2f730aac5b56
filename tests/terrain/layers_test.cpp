// The stack of layers as a whole, and the kinds that only shape the ground.
#include "support/layers.hpp"

#include "terrain/layers/cover.hpp"
#include "terrain/layers/terrain_brush.hpp"

namespace underfoot::test {
namespace {

using Kind = Layer::Kind;
using testing::HasSubstr;

double height_at(const Ground& ground, const Vec2& point) { return ground.surface()->at(point).height; }

/// Everything that a sample has, as one number for each.
std::vector<std::uint64_t> state_of(const Ground& ground) {
  const Heightfield& field = *ground.heightfield();
  const std::vector<std::uint32_t> heights = bits_of(field);
  std::vector<std::uint64_t> state(heights.begin(), heights.end());
  const std::vector<std::uint32_t> levels =
      ground.water() ? bits_of(ground.water()->levels) : std::vector<std::uint32_t>(state.size(), 1);
  const std::vector<std::uint32_t> distances = ground.water()
                                                   ? bits_of(ground.water()->distances)
                                                   : std::vector(state.size(), std::bit_cast<std::uint32_t>(1e12F));
  for (int index = 0; index < std::ssize(state); ++index) {
    state[index] = hash(hash(state[index], levels[index]), distances[index]);
    const Vec2 point = field.position({index % field.samples().x, index / field.samples().x});
    if (!ground.layers() || index % 7 != 0) continue;
    for_each_biome(*ground.layers(), point, 0, [&](const std::string& name, double share) {
      state[index] = hash(hash_text(state[index], name), std::bit_cast<std::uint64_t>(share));
    });
    state[index] += is_cleared(*ground.layers(), point, 0, true) ? 1 : 0;
  }
  return state;
}

void change(Random& random, std::vector<Layer>& layers, const Rect& region) {
  const auto any = [&] { return layers.begin() + random.below(static_cast<int>(layers.size())); };
  const int what = layers.size() < 3 ? 0 : random.below(7);
  if (what <= 1)
    layers.insert(layers.begin() + random.below(static_cast<int>(layers.size()) + 1), random_layer(random, region));
  if (what == 2) layers.erase(any());
  if (what == 3) std::iter_swap(any(), layers.begin() + random.below(2));
  if (what < 4) return;
  Layer& layer = *any();
  if (what == 4) layer.enabled = !layer.enabled;
  if (what == 5) (layer.points.empty() ? layer.at : layer.points.back().at) += random.within(Rect::around({0, 0}, 9));
  if (what == 6 && layer.kind != Kind::sculpt) layer.biome = layer.biome.empty() ? "mud" : "";
  if (what != 6 || layer.kind != Kind::sculpt || !layer.enabled) return;
  const TerrainBrush dig{.tool = TerrainBrush::Tool::lower, .size_m = 30, .strength = 1};
  layer.strokes = std::make_shared<const Strokes>(dab(layer, laid(Ground(), {layer}), dig, random.within(region)));
}

TEST(Layers, AnyEditsGiveWhatAFreshStackGivesAndTouchAllThatChanges) {
  for_all(14, [](Random& random) {
    const Ground wet = watered_hills(random.below(4), 300);
    const Ground whole = random.chance(0.75) ? wet : Ground(*wet.heightfield());
    const Ground base = random.chance(0.5) ? in_tiles(whole) : whole;
    const Rect region = Rect::around(random.within(whole.extent()), 70);
    std::vector<Layer> layers;
    Ground ground = base;
    std::vector<std::uint64_t> before = state_of(ground);
    for (int step = 0; step < 14; ++step) {
      change(random, layers, region);
      auto [next, touched] =
          LayerStack::lay({.ground = base, .layers = layers, .is_sketch = random.chance(0.4)}, ground);
      const LayerStack::Result settled = LayerStack::lay({.ground = base, .layers = layers}, next);
      touched.insert(touched.end(), settled.touched.begin(), settled.touched.end());
      ground = settled.ground;
      const Ground fresh = laid(whole, layers);
      const std::vector<std::uint64_t> now = state_of(ground);
      ASSERT_TRUE(now == state_of(fresh)) << "step " << step;
      ASSERT_TRUE(bits_of(*ground.heightfield(), 3) == bits_of(*fresh.heightfield(), 3)) << "step " << step;
      ASSERT_TRUE(!ground.water() || bits_of(ground.water()->levels, 2) == bits_of(fresh.water()->levels, 2));
      for (int index = 0; index < std::ssize(now); ++index) {
        const Vec2 point(index % 301, index / 301);
        ASSERT_TRUE(now[index] == before[index] ||
                    std::ranges::any_of(touched, [&](const Rect& rect) { return rect.contains(point); }))
            << "step " << step << " at " << point.x << ", " << point.y;
      }
      before = now;
    }
  });
}

TEST(Layers, OneChangesNothingFarFromItself) {
  const Ground base = watered_hills(1, 400);
  const std::vector<std::uint64_t> before = state_of(base);
  for_all(30, [&](Random& random) {
    const Ground ground = laid(base, {random_layer(random, base.extent())});
    const Rect near = ground.layers()->entries().front().laid->bounds.grown(water_reach_m + 2);
    const std::vector<std::uint64_t> now = state_of(ground);
    for (int index = 0; index < std::ssize(now); ++index)
      ASSERT_TRUE(now[index] == before[index] || near.contains(Vec2(index % 401, index / 401)));
  });
}

TEST(Layers, TheyGiveTheStoredHash) {
  Random random(20);
  const Ground base = watered_hills(2, 300);
  std::vector<Layer> layers(40);
  for (Layer& layer : layers) layer = random_layer(random, base.extent());
  const Ground slope = ground_of(300, [](const Vec2& at) { return 0.5 * at.x + 0.001 * at.y * at.y; });
  std::uint64_t sum = 0;
  for (const Ground& ground : {laid(base, layers), laid(slope, {layer_of(Kind::trail, {{40, 150}, {220, 140}})})}) {
    for (const std::uint64_t sample : state_of(ground)) sum = hash(sum, sample);
  }
  EXPECT_EQ(sum, 8768747425656145496U);
}

TEST(Layers, AStampTurnsAsANodeDoesAndMeetsTheGroundByItsMode) {
  const Ground base = ground_of(100, [](const Vec2& /*at*/) { return 5; });
  Grid<float> values(2, 2);
  values.values = {0, 1, 0, 1};
  Layer stamp{.blend_m = 0, .at = {50, 50}, .yaw_deg = 90, .size_m = {40, 20}, .height_m = {0, 8}};
  stamp.picture = std::make_shared<const Heightfield>(values, Rect{Vec2(0), Vec2(1)});
  const auto heights = [&](Layer::Mode mode) {
    stamp.mode = mode;
    const Ground ground = laid(base, {stamp});
    return std::array{height_at(ground, {50, 35}), height_at(ground, {50, 65}), height_at(ground, {65, 50})};
  };
  EXPECT_EQ(heights(Layer::Mode::add), (std::array{12.0, 6.0, 5.0}));
  EXPECT_EQ(heights(Layer::Mode::set), (std::array{7.0, 1.0, 5.0}));
  EXPECT_EQ(heights(Layer::Mode::raise), (std::array{7.0, 5.0, 5.0}));
  EXPECT_EQ(heights(Layer::Mode::lower), (std::array{5.0, 1.0, 5.0}));
}

TEST(Layers, AFlattenedAreaIsLevelAndAHoleIsOpenHoweverSmall) {
  const Ground base = ground_of(100, [](const Vec2& at) { return at.x / 4; });
  const std::vector<Vec2> square{{20, 20}, {40, 20}, {40, 40}, {20, 40}};
  const Ground level = laid(base, {layer_of(Kind::flatten, square)});
  const Ground open = laid(base, {layer_of(Kind::hole, square), layer_of(Kind::flatten, square)});
  for_all(200, [&](Random& random) {
    const Vec2 inside = random.within({Vec2(21), Vec2(39)});
    EXPECT_EQ(height_at(level, inside), 7.5);
    EXPECT_TRUE(std::isnan(height_at(open, inside)));
    EXPECT_FALSE(std::isnan(height_at(open, {19.99, inside.y})));
  });
  EXPECT_TRUE(
      std::isnan(height_at(laid(base, {layer_of(Kind::hole, {{7.1, 7.1}, {7.4, 7.1}, {7.1, 7.4}})}), {7.2, 7.2})));
}

TEST(Layers, FlatGroundTakesThemWhereverTheyAre) {
  for (const Vec2& at : {Vec2(10, -20), Vec2(3e6, -4e6)}) {
    const Ground ground = laid(Ground(), {{.at = at}});
    EXPECT_EQ(height_at(ground, at), 10);
    EXPECT_EQ(height_at(ground, at + 4999.0), 0);
    EXPECT_EQ(ground.extent(), Rect::around(at, 16));
    EXPECT_TRUE(LayerStack::lay({Ground()}, ground).ground.is_endless());
  }
  EXPECT_THAT(error_of([] { laid(Ground(), {{}, {.at = {70'000, 0}}}); }), HasSubstr("within 45 km"));
}

struct Brushes : testing::Test {
  /// The ground after so many dabs in its middle.
  Ground after(TerrainBrush::Tool tool, int count) {
    brush.tool = tool;
    for (; count > 0; --count)
      layer.strokes = std::make_shared<const Strokes>(dab(layer, laid(base, {layer}), brush, {50, 50}));
    return laid(base, {layer});
  }

  static double roughness_of(const Ground& ground) {
    double sum = 0;
    for (int x = 45; x < 55; ++x)
      sum += std::abs(height_at(ground, {x - 1, 50}) + height_at(ground, {x + 1, 50}) - 2 * height_at(ground, {x, 50}));
    return sum;
  }

  Ground base = ground_of(
      100, [](const Vec2& at) { return at.x / 2 + 0.3 * unit(hash(0, floor_to_int(at.x), floor_to_int(at.y))); });
  Layer layer{.kind = Kind::sculpt, .strokes = std::make_shared<const Strokes>(strokes_for(base))};
  TerrainBrush brush{.size_m = 30, .strength = 1, .falloff = 0.5, .from = {40, 10, 50}, .to = {60, 14, 50}};
};

TEST_F(Brushes, EachSculptsAsItsNameSaysAndErasingLeavesNothing) {
  using Tool = TerrainBrush::Tool;
  EXPECT_NEAR(height_at(after(Tool::raise, 2), {50, 50}), height_at(base, {50, 50}) + 2.4, 0.002);
  EXPECT_EQ(height_at(after(Tool::raise, 0), {65, 50}), height_at(base, {65, 50}));
  after(Tool::lower, 2);
  EXPECT_EQ(layer.strokes->tile_count(), 0);
  EXPECT_LT(roughness_of(after(Tool::smooth, 2)), roughness_of(base) / 10);
  EXPECT_NEAR(height_at(after(Tool::flatten, 1), {55, 47}), 10, 0.001);
  EXPECT_NEAR(height_at(after(Tool::slope, 1), {55, 47}), 13, 0.001);
  EXPECT_GT(roughness_of(after(Tool::noise, 1)), 0.3);
  const Ground before = after(Tool::noise, 0);
  const Ground eroded = after(Tool::erode, 5);
  double cut_m = 0;
  for (int x = 44; x < 57; ++x) cut_m += height_at(before, {x, 50}) - height_at(eroded, {x, 50});
  EXPECT_GT(cut_m, 0.2);
  brush.size_m = 80;
  after(Tool::erase, 1);
  EXPECT_EQ(layer.strokes->tile_count(), 0);
}

TEST_F(Brushes, AMovedSculptTakesItsStrokesAlong) {
  const double rise_m = height_at(after(TerrainBrush::Tool::raise, 1), {58, 50}) - height_at(base, {58, 50});
  layer.at = {-20, 90};
  layer.yaw_deg = 90;
  EXPECT_NEAR(height_at(laid(base, {layer}), {30, 32}) - height_at(base, {30, 32}), rise_m, 1e-4);
}

}  // namespace
}  // namespace underfoot::test
