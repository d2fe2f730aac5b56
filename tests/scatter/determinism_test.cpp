#include <bit>
#include <set>

#include "support/processors.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

TEST(Determinism, AnyDivisionOfARegionGivesTheSamePlacements) {
  for_all(60, [](Random& random) {
    const auto [input, region] = random_world(random);
    const Scatter scatter(input);
    const double size_m = random.between(15, 90);
    const CellBlock cells = CellBlock::covering(region, size_m);
    std::vector<Placement> gathered;
    for (std::size_t index = cells.count(); index-- > 0;) {
      for (std::size_t piece_class = 0; piece_class < scatter.classes().size(); ++piece_class) {
        const std::vector<Placement> part =
            scatter.placements_in(cells[index].bounds(size_m).clipped(region), piece_class);
        gathered.insert(gathered.end(), part.begin(), part.end());
      }
    }
    EXPECT_TRUE(by_key(scatter, gathered) == placements_of(input, region));
  });
}

TEST(Determinism, TheOrderOfTheKitAndOfClassesDoesNotMatter) {
  for_all(20, [](Random& random) {
    auto [input, region] = random_world(random);
    const ByKey expected = placements_of(input, region);
    std::ranges::reverse(input.kit);
    std::ranges::reverse(input.settings.classes);
    ByKey reversed = placements_of(input, region);
    for (auto& [key, placement] : reversed) {
      placement.piece_class = static_cast<std::uint32_t>(input.settings.classes.size()) - 1 - placement.piece_class;
    }
    EXPECT_TRUE(reversed == expected);
  });
}

TEST(Determinism, ARegionHoldsItsLowEdgesOnly) {
  const Scatter scatter(dense_rocks({boulder("a")}));
  const Vec2 at = flatten(scatter.placements_in({{-50, -50}, {0, 0}}).front().at);
  EXPECT_EQ(scatter.placements_in({at, at + 0.5}).size(), 1U);
  EXPECT_EQ(scatter.placements_in({at - 0.5, at}).size(), 0U);
}

TEST(Determinism, SurfacesAndSeedsGrowTheirOwnPieces) {
  ScatterInput input = dense_rocks({boulder("a")});
  const Rect region = Rect::around({0, 0}, 30);
  const std::vector<Placement> first = Scatter(input).placements_in(region);
  input.surface_id = "island";
  EXPECT_NE(Scatter(input).placements_in(region), first);
  EXPECT_THAT(placements_of(input, region).begin()->first, testing::StartsWith("island:rock:"));
  input.surface_id = "ground";
  ++input.seed;
  EXPECT_NE(Scatter(input).placements_in(region), first);
}

TEST(Determinism, TheFingerprintSeesEachConditionOnWater) {
  const auto print = [](const Range& distance, const Range& depth, const Range& wading) {
    ScatterInput input = dense_rocks({boulder("a")});
    input.biomes = Biomes({{.name = "bank", .water_distance_m = distance, .water_depth_m = depth}}, 0);
    input.kit[0].water_depth_m = wading;
    return Scatter(input).fingerprint();
  };
  const std::set all{print({}, {}, {0, 0}), print({0, 1}, {}, {0, 0}), print({}, {0, 1}, {0, 0}),
                     print({}, {}, {0, 1})};
  EXPECT_EQ(all.size(), 4U);
}

std::uint64_t hash_of(const Scatter& scatter, const std::vector<Placement>& placements) {
  std::uint64_t all = 0;
  for (const Placement& p : placements) {
    std::uint64_t one = hash_text(hash_text(p.pose, scatter.key_of(p)), scatter.kit()[p.piece].id);
    const Vec3 moved = scatter.transform_of(p) * Vec3(1, 2, 3);
    for (const double number : {p.at.x, p.at.y, p.at.z, p.yaw_deg, p.scale, p.radius_m, moved.x, moved.y, moved.z}) {
      one = hash(one, std::bit_cast<std::uint64_t>(number));
    }
    all += hash(one, p.biome);
  }
  return all;
}

// Saved games depend on these. A change that moves them needs a new world format, and format 1 must keep them.
TEST(Determinism, StoredHashesHoldForAnyThreadCountAndSimdWidth) {
  const std::array<std::uint64_t, 12> stored{0xebb0825535696353, 0x48f4ac2d19f960cf, 0x3365a215f88cefb0,
                                             0xdc137f488553fecf, 0xdf9751c5ca9e7eb8, 0x0bbc63c373905b67,
                                             0x33bc04daa23ef2ba, 0x237b5525150741f1, 0x1ed4048c614d75a9,
                                             0x758014fe0783c484, 0xde630750c1a43a37, 0x97fed764a7717586};
  for (std::size_t seed = 0; seed < stored.size(); ++seed) {
    Random random(seed);
    const auto [input, region] = random_world(random);
    const Scatter scatter(input);
    const Rect wide = region.grown(300);
    const std::vector<Placement> first = tiled(scatter, wide, 1);
    EXPECT_FALSE(first.empty());
    EXPECT_EQ(hash_of(scatter, first), stored[seed]);
    on_every_processor([&](unsigned threads) { EXPECT_TRUE(tiled(scatter, wide, threads) == first); });
  }
}

}  // namespace
}  // namespace underfoot::test
