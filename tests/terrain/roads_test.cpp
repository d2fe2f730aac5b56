#include "support/files.hpp"
#include "support/layers.hpp"
#include "terrain/land.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using Kind = Layer::Kind;
using testing::HasSubstr;

double degrees_of(double grade) { return std::atan(grade) * 180 / std::numbers::pi; }

/// What the ground's own triangles make of a road.
struct Survey {
  /// Along the middle line, over each of its steps.
  double steepest_deg = 0;
  /// Of any triangle under its width.
  double steepest_face_deg = 0;
  double furthest_off_m = 0;
  double deepest_dig_m = 0;
  double length_m = 0;
  bool is_wet = false;
};

Survey survey(const Ground& ground, std::size_t index) {
  const LayerStack::Entry& entry = ground.layers()->entries().at(index);
  const std::vector<Vec3> line = entry.laid->line();
  Survey found;
  for (std::size_t step = 1; step < line.size(); ++step) {
    const Vec2 from = flatten(line[step - 1]);
    const Vec2 along = flatten(line[step]) - from;
    const double run_m = glm::length(along);
    const GroundPoint here = ground.surface()->at(from + along);
    found.length_m += run_m;
    found.steepest_deg =
        std::max(found.steepest_deg, degrees_of(std::abs(here.height - ground.surface()->at(from).height) / run_m));
    found.furthest_off_m = std::max(found.furthest_off_m, std::abs(here.height - line[step].y));
    found.deepest_dig_m =
        std::max(found.deepest_dig_m, std::abs(here.height - ground.unshaped().surface()->at(from + along).height));
    for (const double side : {-0.45, 0.0, 0.45}) {
      const GroundPoint point =
          ground.surface()->at(from + along / 2.0 + Vec2(-along.y, along.x) * (side * entry.layer->width_m / run_m));
      found.steepest_face_deg = std::max(found.steepest_face_deg, degrees_of(glm::length(point.gradient)));
      found.is_wet = found.is_wet || point.water_depth_m > 0;
    }
  }
  return found;
}

Ground mountains(std::uint64_t seed) {
  Progress unwatched;
  const LandSettings land{
      .form = LandSettings::Form::land, .size_m = Vec2(500), .height_m = 90, .hill_size_m = 250, .sea = 0};
  return Ground(generate_land(land, seed, 1, unwatched));
}

TEST(Roads, TheGroundKeepsToTheSlopeLimitAndToTheMiddleLine) {
  const Ground base = mountains(1);
  for_all(60, [&](Random& random) {
    Layer road{.kind = Kind::road, .width_m = random.between(2, 8), .slope_max_deg = random.between(4, 18)};
    for (int point = 0; point < 5; ++point) road.points.push_back({{50 + 90 * point, random.between(150, 350)}});
    const Survey found = survey(laid(base, {road}), 0);
    EXPECT_LE(found.steepest_deg, road.slope_max_deg);
    EXPECT_LE(found.steepest_face_deg, 2 * road.slope_max_deg + 4);
    EXPECT_LT(found.furthest_off_m, 0.1);
  });
}

TEST(Roads, OneThatCrossesAnotherMeetsItAndLeavesItAsItWas) {
  const Ground base = mountains(2);
  for_all(30, [&](Random& random) {
    const Vec2 middle = random.within({Vec2(150), Vec2(350)});
    const Layer first = layer_of(Kind::road, {middle - Vec2(120, 0), middle + Vec2(120, 0)});
    const Vec2 way(random.between(-100, 100), 120);
    const Layer second = layer_of(Kind::road, {middle - way, middle + way * (random.chance(0.5) ? 1.0 : 0.0)});
    const Ground alone = laid(base, {first});
    const Ground both = laid(base, {first, second});
    for (int x = -20; x <= 20; ++x)
      EXPECT_EQ(both.surface()->at(middle + Vec2(x, 1)).height, alone.surface()->at(middle + Vec2(x, 1)).height);
    EXPECT_LE(survey(both, 1).steepest_deg, second.slope_max_deg + 1);
  });
}

TEST(Roads, OneBanksInABendAndHeedsGivenHeights) {
  const Ground base = ground_of(200, [](const Vec2& /*at*/) { return 0; });
  Layer road = layer_of(Kind::road, {{20, 100}, {100, 100}, {140, 160}});
  const Ground ground = laid(base, {road});
  road.points[1].height_m = 6;
  const std::vector<Vec3> line = laid(base, {road}).layers()->entries()[0].laid->line();
  const Vec3 bend =
      std::ranges::min(line, {}, [](const Vec3& point) { return glm::distance(flatten(point), Vec2(100)); });
  EXPECT_EQ(bend.y, 6);
  const auto beside = [&](double side) {
    return ground.surface()->at(flatten(bend) + Vec2(0.47, -0.88) * side).height;
  };
  EXPECT_THAT(beside(1.5) - beside(-1.5), testing::AllOf(testing::Gt(0.03), testing::Lt(0.2)));
  road.points[0].height_m = 60;
  EXPECT_THAT(error_of([&] { laid(base, {road}); }),
              HasSubstr("ground.layers[0].points: at 12 degrees it cannot reach the height 6"));
}

Survey checked_trail(const Ground& base, const std::vector<Vec2>& ends) {
  Layer trail = layer_of(Kind::trail, ends);
  trail.width_m = 2;
  trail.slope_max_deg = 15;
  const Ground ground = laid(base, {trail});
  const Survey found = survey(ground, 0);
  EXPECT_LE(found.steepest_deg, 15);
  EXPECT_LE(found.steepest_face_deg, 30);
  EXPECT_FALSE(found.is_wet);
  for (const LayerPoint& end : trail.points)
    EXPECT_NEAR(ground.surface()->at(end.at).height, base.surface()->at(end.at).height, 0.15);
  return found;
}

TEST(Trails, OneClimbsASteepSlopeInSwitchbacksWithLittleDigging) {
  const Survey found =
      checked_trail(ground_of(300, [](const Vec2& at) { return 0.7 * at.x; }), {{40, 150}, {240, 150}});
  EXPECT_LT(found.deepest_dig_m, 3);
  EXPECT_LT(found.length_m, 1.6 * 140 / std::tan(15 * std::numbers::pi / 180));
}

TEST(Trails, TheyKeepToTheirLimitBetweenAnyEnds) {
  const Ground base = mountains(3);
  std::vector<double> deepest_m;
  for_all(40, [&](Random& random) {
    const Vec2 from = random.within({Vec2(20), Vec2(480)});
    deepest_m.push_back(checked_trail(base, {from, random.within({Vec2(20), Vec2(480)})}).deepest_dig_m);
  });
  std::ranges::sort(deepest_m);
  EXPECT_LT(deepest_m.back(), 10);
  EXPECT_LT(deepest_m[deepest_m.size() / 2], 1.5);
}

TEST(Trails, TheyKeepToTheirLimitInTheAlps) {
  if (!has_shared()) GTEST_SKIP();
  const ScratchFolder folder;
  folder.write("alps.png", read_file(in_shared("heightmaps/alps-montblanc.png")));
  // At true scale, and shrunk to a game's.
  for (const auto& [size_m, height_m] : {std::pair(60'000, 4356), {2000, 145}}) {
    folder.write("w.json", R"({"ground": {"kind": "heightmap", "file": "alps.png", "size_m": )" +
                               std::to_string(size_m) + R"(, "height_m": [0, )" + std::to_string(height_m) + "]}}");
    const Ground base = load_world(folder / "w.json", DiskReader()).world.ground;
    const Rect inland = base.extent().grown(-size_m / 50.0);
    for_all(25, [&](Random& random) {
      const Vec2 from = random.within(inland);
      const Ground ground =
          laid(base,
               {{.kind = Kind::trail, .points = {{from}, {random.within(inland)}}, .width_m = 2, .slope_max_deg = 15}});
      const Survey found = survey(ground, 0);
      EXPECT_LE(found.steepest_deg, 15);
      EXPECT_LE(found.steepest_face_deg, 30);
    });
  }
}

TEST(Trails, OneGoesRoundWaterAndCliffsOrSaysWhyItCannot) {
  const Ground level = ground_of(300, [](const Vec2& /*at*/) { return 0; });
  const Layer trail = layer_of(Kind::trail, {{40, 150}, {260, 150}});
  const auto lake = [](double from, double to) {
    Layer deep = layer_of(Kind::lake, {{120, from}, {180, from}, {180, to}, {120, to}});
    deep.depth_m = 3;
    return deep;
  };
  const Survey round = survey(laid(level, {lake(90, 210), trail}), 1);
  EXPECT_TRUE(!round.is_wet && round.length_m > 250 && round.deepest_dig_m < 0.5);
  EXPECT_THAT(error_of([&] { laid(level, {lake(-50, 350), trail}); }),
              HasSubstr("layers[1]: no trail can be made, since deep water"));
  EXPECT_THAT(error_of([&] { laid(level, {lake(90, 210), layer_of(Kind::trail, {{40, 150}, {150, 150}})}); }),
              HasSubstr("layers[1].to: [150, 150] is under water"));
  EXPECT_THAT(error_of([&] { laid(level, {layer_of(Kind::trail, {{-4, 0}, {9, 9}})}); }),
              HasSubstr(".from: there is no ground"));

  const auto cliff = [](double height_m, double gap_from) {
    return ground_of(300, [=](const Vec2& at) {
      return height_m * std::clamp(at.y > gap_from ? (at.x - 90) / 120 : at.x - 150, 0.0, 1.0);
    });
  };
  EXPECT_LT(survey(laid(cliff(20, 230), {trail}), 0).deepest_dig_m, 1.5);
  EXPECT_THAT(error_of([&] { laid(cliff(60, 999), {trail}); }), HasSubstr("the ground is too steep round [1"));
}

}  // namespace
}  // namespace underfoot::test
