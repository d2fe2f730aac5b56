#include <set>

#include "base/fingerprint.hpp"
#include "support/worlds.hpp"
#include "underfoot/scatter/budget.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;
using Clusters = std::map<std::string, std::vector<Placement>>;

ScatterInput with_plants(ScatterInput input, std::vector<Spawner> spawners) {
  input.kit.push_back({.id = "fern_a", .class_name = "plant", .footprint_m = 0.2, .up = Up::world});
  input.kit.push_back({.id = "fern_b", .class_name = "plant", .footprint_m = 0.4, .slope_max_deg = 25});
  input.kit.push_back({.id = "no_fern", .class_name = "plant", .footprint_m = 0.1});
  input.kit.push_back(boulder("cactus", 0.3, 2, "plant"));
  for (Spawner& spawner : spawners) spawner.biome = spawner.biome.empty() ? "default" : spawner.biome;
  input.settings.spawners = std::move(spawners);
  return input;
}

Spawner ferns(double density, int block) {
  return {.pattern = "^fern",
          .density = density,
          .block = block,
          .cluster_count = {4, 5},
          .cluster_radius_m = Range{3, 4},
          .cluster_min_distance_m = 0.75};
}

/// Wide, tall or square, and on either side of the origin.
RandomWorld random_meadow(Random& random) {
  RandomWorld world = random_world(random);
  const Vec2 half = std::array{Vec2(70, 5), Vec2(5, 70), Vec2(20, 20)}[random.below(3)];
  world.region = {world.region.centre() - half, world.region.centre() + half};
  std::vector<Spawner> spawners(3 + random.below(5));
  for (std::size_t index = 0; index < spawners.size(); ++index) {
    Spawner& spawner = spawners[index] =
        ferns(random.between(0.01, 0.15), std::array{0, 0, 1, 1, 2, 4}[random.below(6)]);
    spawner.name = std::to_string(index);
    spawner.biome = std::array{"high", "patch", "default"}[index % 3];
    const double fewest = 1 + random.below(4);
    spawner.cluster_count = {fewest, fewest + random.below(4)};
    spawner.cluster_radius_m = Range{0.5, random.between(0.5, 6)};
    spawner.cluster_min_distance_m = random.between(0, 1);
    if (random.chance(0.3)) spawner.entities = {"cactus"};
    if (random.chance(0.3)) spawner.scale = Range{0.5, 2};
    if (random.chance(0.2)) spawner.height_m = {0, 20};
    if (random.chance(0.2)) spawner.steepness_deg = {0, 12};
  }
  world.input = with_plants(world.input, spawners);
  return world;
}

Clusters clusters_of(const Scatter& scatter, const Rect& region) {
  Clusters clusters;
  for (const Placement& placement : scatter.placements_in(region)) {
    const std::string key = scatter.key_of(placement);
    if (placement.is_spawned()) clusters[key.substr(0, key.find('#'))].push_back(placement);
  }
  return clusters;
}

std::int64_t fields_apart(const Vec2& one, const Vec2& other) {
  return std::max(std::abs(floor_to_int(one.x) - floor_to_int(other.x)),
                  std::abs(floor_to_int(one.y) - floor_to_int(other.y)));
}

void expect_own_rules(const Scatter& scatter, const Spawner& spawner, const Placement& plant) {
  const GroundPoint ground = scatter.surface().at(flatten(plant.at));
  const double slope_deg = std::atan(glm::length(ground.gradient)) * 180 / std::numbers::pi;
  const Piece& piece = scatter.kit()[plant.piece];
  ASSERT_TRUE(piece.id.starts_with("fern") || std::ranges::count(spawner.entities, piece.id) > 0);
  ASSERT_EQ(scatter.biomes().all()[scatter.biomes().at(flatten(plant.at), ground)].name, spawner.biome);
  ASSERT_TRUE(spawner.height_m.contains(ground.height));
  ASSERT_LE(slope_deg, std::min(spawner.steepness_deg.high, piece.slope_max_deg) + 1e-6);
  ASSERT_TRUE(spawner.scale.value_or(Range{1, 1}).contains(plant.scale));
  ASSERT_LT(plant.copy, spawner.cluster_count.high);
}

void expect_apart(const ScatterInput& input, const Scatter& scatter, const Placement& plant, const Placement& other) {
  const Spawner& spawner = input.settings.spawners[plant.spawner];
  const double distance = glm::distance(flatten(plant.at), flatten(other.at));
  if (other.spawner == plant.spawner && other.site == plant.site) {
    ASSERT_GE(distance, spawner.cluster_min_distance_m);
    ASSERT_LE(distance, 2 * spawner.radius_m().high);
  } else if (other.is_spawned()) {
    ASSERT_GE(fields_apart(flatten(plant.at), flatten(other.at)), spawner.block);
  }
  if (!other.blocks) return;
  const double gap_m = std::max(input.settings.gap_m, scatter.classes()[other.piece_class].gap_m.value_or(0));
  ASSERT_GE(distance - plant.radius_m - other.radius_m, (plant.blocks ? gap_m : 0) - 1e-9);
}

TEST(Spawners, KeepEveryRuleAgainstEveryOtherPiece) {
  std::size_t count = 0;
  for_all(25, [&](Random& random) {
    const auto [input, region] = random_meadow(random);
    const Scatter scatter(input);
    const std::vector<Placement> round = scatter.placements_in(region.grown(20));
    for (const Placement& plant : scatter.placements_in(region)) {
      ASSERT_EQ(plant.is_spawned(), scatter.classes()[plant.piece_class].name == "plant");
      if (!plant.is_spawned()) continue;
      ++count;
      expect_own_rules(scatter, input.settings.spawners[plant.spawner], plant);
      for (const Placement& other : round) {
        if (other != plant) expect_apart(input, scatter, plant, other);
      }
      ASSERT_FALSE(testing::Test::HasFailure()) << scatter.key_of(plant);
    }
  });
  EXPECT_GT(count, 3000U);
}

TEST(Spawners, GiveTheSameInAnyQueryAndOnAnyThreads) {
  for_all(12, [](Random& random) {
    auto [input, region] = random_meadow(random);
    if (random.chance(0.4)) input.settings.classes.push_back({.name = "plant", .budget = Budget{60, 12, true}});
    const Scatter scatter(input);
    const ByKey whole = by_key(scatter, scatter.placements_in(region));
    const double side_m = random.between(7, 30);
    const CellBlock cells = CellBlock::covering(region, side_m);
    std::vector<Placement> parts;
    for (std::size_t turn = cells.count() * scatter.classes().size(); turn-- > 0;) {
      const Rect part = cells[turn % cells.count()].bounds(side_m).clipped(region);
      std::ranges::copy(scatter.placements_in(part, turn / cells.count()), std::back_inserter(parts));
    }
    EXPECT_TRUE(by_key(scatter, parts) == whole);
    EXPECT_TRUE(by_key(scatter, tiled(scatter, region, 3)) == whole);
    if (!parts.empty()) {
      EXPECT_EQ(scatter.find(scatter.key_of(parts.front())), parts.front());
    }
  });
}

TEST(Spawners, TryAsOftenAsAskedAndFillEveryClusterOnOpenGround) {
  Spawner tight = ferns(0.02, 0);
  tight.cluster_count = {12, 14};
  tight.cluster_radius_m = Range{2, 2};
  tight.weights = {{"fern_a", 3}};
  const Scatter scatter(with_plants({}, {tight}));
  std::map<std::size_t, int> sizes;
  Vec2 counts(0);
  for (const auto& [key, members] : clusters_of(scatter, Rect::around({-500, 0}, 105))) {
    if (!Rect::around({-500, 0}, 100).contains(flatten(members.front().at))) continue;
    ++sizes[members.size()];
    for (const Placement& member : members) ++counts[static_cast<int>(scatter.kit()[member.piece].id == "fern_b")];
  }
  const auto a_third = testing::AllOf(testing::Gt(225), testing::Lt(310));
  EXPECT_THAT(sizes,
              testing::ElementsAre(testing::Pair(12, a_third), testing::Pair(13, a_third), testing::Pair(14, a_third)));
  EXPECT_NEAR(counts.x / counts.y, 3, 0.2);
}

TEST(Spawners, LeaveAClusterShortOnlyWhereThereIsNoRoom) {
  Spawner crowded = ferns(0.3, 1);
  crowded.cluster_count = {5, 5};
  crowded.cluster_radius_m = Range{2, 2};
  const Scatter scatter(with_plants({}, {crowded}));
  const std::vector<Placement> all = scatter.placements_in(Rect::around({0, 0}, 26));
  Clusters clusters = clusters_of(scatter, Rect::around({0, 0}, 26));
  // A spawner of lone pieces that take no room shows where the tries are.
  const Scatter tries(with_plants({}, {{.pattern = "^fern", .density = 0.3}}));
  int short_count = 0;
  int shared_fields = 0;
  for (const Placement& centre : tries.placements_in(Rect::around({0, 0}, 20))) {
    const std::vector<Placement>& members = clusters[tries.key_of(centre)];
    for (const Placement& member : members) ASSERT_LE(glm::distance(member.at, centre.at), 2 + 1e-9);
    shared_fields +=
        static_cast<int>(members.size() > 1 && fields_apart(flatten(members[0].at), flatten(members[1].at)) == 0);
    short_count += static_cast<int>(members.size() < 5);
    for (int point = 0; point < 400 && members.size() < 5; ++point) {
      const Vec2 at = flatten(centre.at) + Vec2(point % 20, point / 20) / 5.0 - 1.9;
      const auto takes_it = [&](const Placement& other) {
        return other.site == centre.site ? glm::distance(flatten(other.at), at) < 0.8
                                         : fields_apart(flatten(other.at), at) == 0;
      };
      ASSERT_TRUE(glm::distance(at, flatten(centre.at)) > 1.95 || std::ranges::any_of(all, takes_it));
    }
  }
  EXPECT_GT(short_count, 100);
  EXPECT_GT(shared_fields, 0);
}

TEST(Spawners, KeepOutOfExclusionsAndWithinABudget) {
  ScatterInput input = with_plants({}, {ferns(0.3, 0)});
  input.settings.exclusions = {{.points = {{5, 5}}, .radius_m = 9, .classes = {"plant"}}};
  input.settings.classes.push_back({.name = "plant", .budget = Budget{300, 15, true}});
  std::vector<Vec2> points;
  for (const Placement& plant : Scatter(input).placements_in(Rect::around({0, 0}, 60))) {
    ASSERT_GE(glm::distance(points.emplace_back(flatten(plant.at)), Vec2(5, 5)), 9 + plant.radius_m);
  }
  EXPECT_THAT(find_worst_spot(points, 15).count, testing::AllOf(testing::Gt(180U), testing::Le(300U)));
}

TEST(Spawners, PlacingAndRemovingMoveNoOtherPlant) {
  const ScatterInput input = with_plants(dense_rocks({boulder("a")}), {ferns(0.2, 1)});
  Scatter scatter(input);
  const Rect region = Rect::around({0, 0}, 30);
  ByKey expected = by_key(scatter, scatter.placements_in(region));
  for (const std::string& key : {expected.begin()->first, expected.rbegin()->first}) {
    ASSERT_TRUE(scatter.remove(key));
    expected.erase(key);
  }
  Warnings warnings;
  const Placement rock = scatter.place({"a", {1, 2}, 0, 5}, warnings);
  const std::size_t cleared = std::erase_if(expected, [&](const auto& item) {
    const Placement& other = item.second;
    const bool goes = glm::distance(other.at, rock.at) < 5 + other.radius_m + (other.blocks ? 2.4 : 0);
    EXPECT_TRUE(!goes || scatter.region_changed_by(rock).contains(flatten(other.at)));
    return goes;
  });
  expected[scatter.key_of(rock)] = rock;
  EXPECT_GT(cleared, 30U);
  EXPECT_TRUE(by_key(scatter, scatter.placements_in(region)) == expected);
  Scatter loaded(input);
  loaded.set_edits(scatter.edits());
  EXPECT_TRUE(by_key(loaded, loaded.placements_in(region)) == expected);
  EXPECT_THAT(loaded.stale_keys(), testing::IsEmpty());
}

TEST(Spawners, AloneGrowPlantsWhereAWorldHasAny) {
  ScatterInput input = with_plants({}, {});
  EXPECT_THAT(Scatter(input).placements_in(Rect::around({0, 0}, 50)), testing::IsEmpty());
  EXPECT_THAT(Scatter(input).warnings(), testing::IsEmpty());
  input.settings.classes.push_back({.name = "plant", .chance = 1});
  EXPECT_THAT(Scatter(input).placements_in(Rect::around({0, 0}, 50)), testing::Not(testing::IsEmpty()));
  input.settings.spawners = {{.biome = "default", .pattern = "fern", .density = 0}};
  EXPECT_THAT(Scatter(input).placements_in(Rect::around({0, 0}, 50)), testing::IsEmpty());
  EXPECT_THAT(Scatter(input).warnings().at(0).text(), HasSubstr("only spawners"));
}

TEST(Spawners, GrowTheSameInEveryRelease) {
  ScatterInput input = with_plants(dense_rocks({boulder("a")}), {ferns(0.05, 0), ferns(0.2, 1), ferns(0.005, 3)});
  input.surface = hills(3, Rect::around({0, 0}, 100), 40);
  input.settings.spawners[2].entities = {"cactus"};
  Fingerprint print;
  for (const std::optional<Budget>& budget : {std::optional<Budget>(), {Budget{150, 15, true}}}) {
    ScatterInput own = input;
    own.settings.classes.push_back({.name = "plant", .scale = {0.5, 2}, .budget = budget});
    for (const auto& [key, plant] : placements_of(own, Rect::around({-20, 30}, 60))) {
      print.add(key, plant.piece, plant.at.x, plant.at.y, plant.at.z, plant.yaw_deg, plant.scale);
    }
  }
  EXPECT_EQ(print.value(), 3064601712102506062U) << "saved games depend on this";
}

}  // namespace
}  // namespace underfoot::test
