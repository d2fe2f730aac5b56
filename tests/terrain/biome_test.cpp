#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

std::string name_at(const Biomes& biomes, const Vec2& point, const GroundPoint& ground) {
  return biomes.all()[biomes.at(point, ground)].name;
}

TEST(Biomes, TheFirstMatchWinsAndDefaultTakesTheRest) {
  const Biomes biomes({{.name = "alpine", .height_m = {200, 9000}}, {.name = "meadow", .slope_deg = {0, 20}}});
  EXPECT_EQ(name_at(biomes, {0, 0}, {200}), "alpine");
  EXPECT_EQ(name_at(biomes, {0, 0}, {199.9, {0.363, 0}}), "meadow");
  EXPECT_EQ(name_at(biomes, {0, 0}, {199.9, {0, -0.365}}), "default");
  EXPECT_EQ(Biomes({{.name = "fell"}}).all().size(), 1U);
}

TEST(Biomes, AMaskMatchesWhereItIsPainted) {
  const Biomes biomes({{.name = "road", .mask = BiomeMask{plane({0.1, 0}, {{0, 0}, {10, 10}})}}});
  EXPECT_EQ(name_at(biomes, {4.9, 5}, {0}), "default");
  EXPECT_EQ(name_at(biomes, {5.1, 5}, {0}), "road");
  EXPECT_EQ(name_at(biomes, {11, 5}, {0}), "default");
}

TEST(Biomes, ShareANoiseOnlyByItsSeed) {
  const auto left_over = [](std::optional<std::uint64_t> seed) {
    const Biomes biomes({{.name = "low", .noise = BiomeNoise{20, 2, {0, 0.5}, seed}},
                         {.name = "high", .noise = BiomeNoise{20, 2, {0.5, 1}, seed}}});
    Random random(1);
    int count = 0;
    for (int sample = 0; sample < 4000; ++sample)
      count += biomes.at(random.within(Rect::around({0, 0}, 2000)), {0}) == 2 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(left_over(5), 0);
  EXPECT_NEAR(left_over(std::nullopt), 1000, 120);
}

}  // namespace
}  // namespace underfoot::test
