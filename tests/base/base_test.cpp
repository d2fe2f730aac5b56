#include <atomic>
#include <numbers>
#include <numeric>

#include "base/noise.hpp"
#include "support/property.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot::test {
namespace {

TEST(Math, OwnFunctionsAgreeWithLibm) {
  for_all(2000, [](Random& random) {
    const double degrees = random.between(-720, 720);
    EXPECT_NEAR(sin_cos_deg(degrees).sin, std::sin(degrees * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(sin_cos_deg(degrees).cos, std::cos(degrees * std::numbers::pi / 180), 1e-14);
    const double value = std::exp(random.between(-40, 40));
    EXPECT_NEAR(natural_log(value), std::log(value), 1e-9);
    EXPECT_EQ(floor_to_int(degrees), std::floor(degrees));
  });
}

TEST(Math, QuarterTurnsAreExactAndRightHanded) {
  EXPECT_EQ(rotation_deg({0, 90, 0}) * Vec3(1, 0, 0), Vec3(0, 0, -1));
  EXPECT_EQ(rotation_deg({90, 0, 0}) * Vec3(0, 1, 0), Vec3(0, 0, 1));
  EXPECT_EQ(rotation_deg({0, 90, 90}) * Vec3(0, 1, 0), Vec3(0, 0, 1));
}

TEST(Noise, IsContinuousAndHalfAboveItsMiddle) {
  Random random(1);
  int above = 0;
  for (int sample = 0; sample < 20000; ++sample) {
    const Vec2 point = random.within(Rect::around({0, 0}, 500));
    ASSERT_NEAR(noise(3, point, 3), noise(3, point + 0.001, 3), 0.01);
    above += noise(3, point, 3) > 0.5 ? 1 : 0;
  }
  EXPECT_NEAR(above, 10000, 300);
}

TEST(Names, FindAnyCaseUnlessAmbiguous) {
  const Names names("piece", {"Slab", "tor", "TOR"});
  EXPECT_EQ(names.find("slab"), 0U);
  EXPECT_EQ(names.find("TOR"), 2U);
  EXPECT_EQ(names.find("Tor"), std::nullopt);
  EXPECT_EQ(error_of([&] { std::ignore = names.index_of("salb", "here"); }),
            R"(here: unknown piece "salb"; did you mean "Slab"?)");
  EXPECT_EQ(names.suggest("boulder"), "use one of Slab, tor, TOR");
}

TEST(Paths, AreRelativeToTheirFileUnlessAbsolute) {
  EXPECT_EQ(path_in(folder_of("res://a/world.json"), "kit\\rocks"), "res://a/kit/rocks");
  EXPECT_EQ(path_in(folder_of("res://world.json"), "kit"), "res://kit");
  EXPECT_EQ(path_in(folder_of("world.json"), "kit"), "kit");
  EXPECT_EQ(path_in("a", "/b"), "/b");
  EXPECT_EQ(path_in("a", "C:\\b"), "C:/b");
}

TEST(Parallel, DeliversInOrderAndHoldsFewResults) {
  for (const unsigned threads : {1U, 2U, 8U}) {
    std::vector<std::size_t> order;
    std::atomic<unsigned> held = 0;
    parallel_in_order(2000, threads, [&](std::size_t index) {
      EXPECT_LE(++held, 2 * threads);
      return [&, index] {
        order.push_back(index);
        --held;
      };
    });
    std::vector<std::size_t> expected(2000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(order, expected);
  }
}

TEST(Parallel, ThrowsTheEarliestFault) {
  const auto work = [](std::size_t index) {
    if (index >= 50) throw Error("", std::to_string(index), "");
    return InTurn([] {});
  };
  EXPECT_EQ(error_of([&] { parallel_for(1000, 8, work); }), "50");
  EXPECT_NE(error_of([&] { parallel_in_order(1000, 8, work); }), "no error");
}

TEST(Progress, ReportsAndCancels) {
  std::vector<double> heard;
  Progress progress([&](std::string_view /*stage*/, double done) { heard.push_back(done); });
  progress.begin("work", 4);
  progress.step();
  progress.cancel();
  EXPECT_THROW(progress.step(), Cancelled);
  EXPECT_THAT(heard, testing::ElementsAre(0, 0.25));
}

}  // namespace
}  // namespace underfoot::test
