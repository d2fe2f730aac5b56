#include <set>

#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

/// Pieces with no solids, so that every filled site is seen.
ScatterInput loose_pieces(int count) {
  ScatterInput input = dense_rocks({});
  for (int index = 0; index < count; ++index) input.kit.push_back({.id = "p" + std::to_string(index)});
  return input;
}

/// Each piece's share of the sites.
std::map<std::string, double> shares(const ScatterInput& input, double half_size_m, double lattice_m = 6) {
  const Scatter scatter(input);
  std::map<std::string, double> found;
  for (const Placement& placement : scatter.placements_in(Rect::around({0, 0}, half_size_m))) {
    found[scatter.kit()[placement.piece].id] += std::pow(lattice_m / (2 * half_size_m), 2);
  }
  return found;
}

TEST(Picking, FollowsWeightsAndNeverTakesWeightZero) {
  ScatterInput input = loose_pieces(3);
  input.settings.pieces = {{"p0", {3}}, {"p2", {0}}};
  auto found = shares(input, 600);
  EXPECT_NEAR(found["p0"], 0.75, 0.01);
  EXPECT_NEAR(found["p1"], 0.25, 0.01);
  EXPECT_EQ(found["p2"], 0);
}

TEST(Picking, StaysNearTheWeightsWhenPlacesLimitVariants) {
  ScatterInput input = loose_pieces(8);
  class_named(input, "rock").place_m = 24;
  input.settings.pieces = {{"p0", {3}}};
  EXPECT_NEAR(shares(input, 1200)["p0"], 0.3, 0.035);
  input.settings.pieces = {{"p0", {0.05}}};
  EXPECT_NEAR(shares(input, 1200)["p0"] / (0.05 / 7.05), 1, 0.35);
}

TEST(Picking, UsesThreeRocksAndTwoLandformsInAPlace) {
  ScatterInput input = loose_pieces(16);
  for (int index = 8; index < 16; ++index) input.kit[index].class_name = "landform";
  class_named(input, "landform").chance = 1;
  std::map<std::pair<std::uint32_t, Cell>, std::set<std::uint32_t>> used;
  std::set<std::uint32_t> anywhere;
  for (const Placement& placement : Scatter(input).placements_in(Rect::around({0, 0}, 1152))) {
    used[{placement.piece_class, Cell::holding(flatten(placement.at), placement.piece_class == 0 ? 192 : 384)}].insert(
        placement.piece);
    anywhere.insert(placement.piece);
  }
  for (const auto& [place, pieces] : used) EXPECT_EQ(pieces.size(), place.first == 0 ? 3U : 2U);
  EXPECT_EQ(anywhere.size(), 16U);
}

TEST(Picking, AWeightChangesOnlyTheSitesAndPlacesThatItMust) {
  for_all(12, [](Random& random) {
    ScatterInput input = loose_pieces(2 + random.below(8));
    input.seed = random.bits();
    const Rect region = Rect::around({0, 0}, 384);
    const std::vector<Placement> before = Scatter(input).placements_in(region);
    input.settings.pieces["p0"].weight = random.between(2, 5);
    const std::vector<Placement> after = Scatter(input).placements_in(region);
    ASSERT_EQ(before.size(), after.size());
    const auto place_of = [](const Placement& placement) { return Cell::holding(flatten(placement.at), 192); };
    std::map<Cell, std::set<std::uint32_t>> kept;
    for (const Placement& placement : after) kept[place_of(placement)].insert(placement.piece);
    int changed = 0;
    for (std::size_t site = 0; site < before.size(); ++site) {
      ASSERT_EQ(before[site].at, after[site].at);
      if (before[site].piece == after[site].piece) continue;
      ++changed;
      ASSERT_TRUE(after[site].piece == 0 || !kept[place_of(after[site])].contains(before[site].piece));
    }
    EXPECT_GT(changed, 0);
  });
}

TEST(Picking, AHillChangesOnlyItsOwnSitesAndTheirNeighbours) {
  ScatterInput input = dense_rocks({boulder("a"), boulder("b"), boulder("c"), boulder("d"), boulder("e")});
  input.kit[0].slope_max_deg = 10;
  input.biomes = Biomes({{.name = "high", .height_m = {3, 99}}});
  input.kit[1].biomes = {"high"};
  const Rect region = Rect::around({0, 0}, 200);
  Grid<float> heights(41, 41);
  input.surface = std::make_shared<Heightfield>(heights, region);
  ByKey before = placements_of(input, region);
  heights.at(22, 22) = 8;
  input.surface = std::make_shared<Heightfield>(heights, region);
  ByKey after = placements_of(input, region);
  EXPECT_FALSE(before == after);
  for (ByKey* placements : {&before, &after}) {
    std::erase_if(*placements,
                  [](const auto& item) { return Rect::around({20, 20}, 19).contains(flatten(item.second.at)); });
  }
  EXPECT_TRUE(before == after);
}

TEST(Picking, RocksAndTreesShareSitesEachAtItsChance) {
  ScatterInput input = loose_pieces(2);
  input.kit[1].class_name = "tree";
  class_named(input, "rock").chance = 0.3;
  class_named(input, "tree").chance = 0.5;
  auto found = shares(input, 600);
  EXPECT_NEAR(found["p0"], 0.3, 0.01);
  EXPECT_NEAR(found["p1"], 0.5, 0.01);
  const Rect region = Rect::around({0, 0}, 100);
  const std::vector<Placement> trees = Scatter(input).placements_in(region, 1);
  class_named(input, "rock").chance = 0.45;
  EXPECT_EQ(Scatter(input).placements_in(region, 1), trees);
  input.settings.classes.push_back({.name = "bush", .lattice = "rock", .chance = 0.04});
  input.kit.push_back({.id = "p2", .class_name = "bush"});
  EXPECT_EQ(Scatter(input).placements_in(region, 1), trees);
  input.settings.classes.back().chance = 0;
  class_named(input, "rock").chance = 1;
  EXPECT_NEAR(shares(input, 600)["p1"], 1.0 / 3, 0.01);
}

TEST(Picking, AFamilyTakesItsShareOfTheChance) {
  ScatterInput input{.kit = {{.id = "clinker", .class_name = "clutter", .family = "clinker"},
                             {.id = "tuft", .class_name = "clutter"}}};
  class_named(input, "clutter").chance = 0.5;
  class_named(input, "clutter").families["clinker"] = 0.3;
  auto found = shares(input, 300, 3);
  EXPECT_NEAR(found["clinker"], 0.15, 0.01);
  EXPECT_NEAR(found["tuft"], 0.35, 0.01);
  input.kit.pop_back();
  EXPECT_NEAR(shares(input, 300, 3)["clinker"], 0.15, 0.01);
}

TEST(Picking, ChanceIsPerBiome) {
  ScatterInput input = loose_pieces(1);
  input.surface = plane({0.01, 0}, Rect::around({0, 0}, 1000));
  input.biomes = Biomes({{.name = "east", .height_m = {0, 99}}, {.name = "west"}});
  class_named(input, "rock").biome_chances = {{"east", 0.6}, {"west", 0.1}};
  const Scatter scatter(input);
  EXPECT_NEAR(static_cast<double>(scatter.placements_in({{0, 0}, {600, 600}}).size()), 6000, 150);
  EXPECT_NEAR(static_cast<double>(scatter.placements_in({{-600, 0}, {0, 600}}).size()), 1000, 100);
}

TEST(Picking, APieceMeetsBothItsManifestAndTheTable) {
  ScatterInput input = loose_pieces(3);
  const Rect region = Rect::around({0, 0}, 300);
  input.surface = hills(1, region, 120);
  input.biomes =
      Biomes({{.name = "high", .height_m = {70, 999}}, {.name = "middle", .height_m = {50, 70}}, {.name = "low"}});
  input.kit[0].biomes = {"high", "middle", "in another world"};
  input.kit[1].slope_max_deg = 12;
  input.kit[2].slope_max_deg = 40;
  input.settings.pieces = {
      {"p0", {.biomes = {"middle", "low"}}}, {"p1", {.slope_max_deg = 30}}, {"p2", {.slope_max_deg = 20}}};
  std::array<double, 3> steepest{};
  for (const Placement& placement : Scatter(input).placements_in(region)) {
    ASSERT_TRUE(placement.piece != 0 || placement.biome == 1);
    const double slope_deg = std::atan(glm::length(input.surface->at(flatten(placement.at)).gradient)) * 57.29578;
    steepest.at(placement.piece) = std::max(steepest.at(placement.piece), slope_deg);
  }
  EXPECT_GT(steepest[0], 30);
  EXPECT_NEAR(steepest[1], 11.75, 0.25);
  EXPECT_NEAR(steepest[2], 19.75, 0.25);
}

}  // namespace
}  // namespace underfoot::test
