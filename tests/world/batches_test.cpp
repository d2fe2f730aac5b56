#include "support/live_scene.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

using Millimetre = std::pair<std::int64_t, std::int64_t>;

Millimetre spot_of(const Vec3& at) { return {std::llround(at.x * 1000), std::llround(at.z * 1000)}; }

/// The LODs drawn at each millimetre.
std::multimap<Millimetre, std::uint32_t> drawn_in(const LiveScene& scene) {
  std::multimap<Millimetre, std::uint32_t> lods;
  for (const auto& [id, placed] : scene.batches) {
    const Batch& batch = placed.batch;
    for (std::size_t first = 0; first < batch.transforms.size(); first += 12)
      lods.emplace(spot_of(batch.origin + Vec3(batch.transforms[first + 3], 0, batch.transforms[first + 11])),
                   batch.lod);
  }
  return lods;
}

/// At the lower chance they are so few that all cells are drawn as one.
ScatterInput rocks_with_lods(double chance) {
  ScatterInput input = dense_rocks({boulder("a"), boulder("b"), boulder("c"), boulder("d")});
  class_named(input, "rock").chance = chance;
  for (Piece& piece : input.kit) piece.levels = {{"near"}, {"far"}};
  return input;
}

struct Streamed {
  explicit Streamed(const ScatterInput& input) {
    live.apply(edits_between({}, description_of(input)));
    live.set_settings({.draws_ground = false, .solid_ground_within_m = 0});
  }

  [[nodiscard]] const Scatter& scatter() const { return live.world()->scatter; }

  ThreadPool pool{2};
  Scheduler scheduler{pool};
  LiveWorld live{scheduler};
  LiveScene scene;
};

/// The viewer is followed in steps of 6 m.
void expect_right_for(const Scatter& scatter, const LiveScene& scene, const Vec2& viewer) {
  const auto drawn = drawn_in(scene);
  std::vector<Placement> solid;
  for (const auto& [id, body] : scene.bodies) solid.insert(solid.end(), body.placements.begin(), body.placements.end());
  const ByKey solids = by_key(scatter, solid);
  std::size_t accounted = 0;
  for (const Placement& placement : scatter.placements_in(Rect::around(viewer, 300))) {
    const double distance = glm::distance(flatten(placement.at), viewer);
    const Millimetre spot = spot_of(placement.at);
    accounted += drawn.count(spot);
    ASSERT_LE(drawn.count(spot), distance > 260 * 1.1 + 6 ? 0U : 1U);
    ASSERT_TRUE(distance > 260 * 0.9 - 6 || drawn.contains(spot));
    ASSERT_TRUE(distance - placement.radius_m > 48 || solids.contains(scatter.key_of(placement)));
    if (distance < 56 * 0.9 - 6 || (distance > 56 * 1.1 + 6 && distance < 224)) {
      ASSERT_EQ(drawn.find(spot)->second, distance < 56 ? 0U : 1U);
    }
  }
  EXPECT_EQ(accounted, drawn.size());
  EXPECT_LT(scene.bodies.size(), 50U);
}

TEST(Impostors, ReachTheHorizonAndEachTreeIsWholeInOneBatchOrMarkedInTwo) {
  Piece tree = boulder("oak", 0.3, 9, "tree");
  tree.levels = {{"near"}, {"far"}, {.node = "card", .is_impostor = true}};
  tree.sway = Sway();
  ScatterInput input = dense_rocks({tree});
  class_named(input, "rock").chance = 0;
  class_named(input, "tree").chance = 0.02;
  Streamed streamed(input);
  for (const double x : {0, 7, 15, 40}) {
    streamed.scene.settle(streamed.live, {x, 0});
    // For each tree, a letter for each LOD that it is in: whole, fading out or fading in.
    std::map<Millimetre, std::string> drawn;
    for (const auto& [id, placed] : streamed.scene.batches) {
      const Batch& batch = placed.batch;
      for (std::size_t first = 0; first < batch.transforms.size(); first += 12) {
        const float* rows = &batch.transforms[first];
        const auto is_marked = [&](int axis) {
          return glm::length(Vec3(rows[axis], rows[4 + axis], rows[8 + axis])) >
                 1.001 * glm::length(Vec3(rows[1], rows[5], rows[9]));
        };
        const char letter = is_marked(0) ? 'o' : 'w';
        drawn.try_emplace(spot_of(batch.origin + Vec3(rows[3], 0, rows[11])), "---").first->second[batch.lod] =
            is_marked(2) ? 'i' : letter;
      }
    }
    double furthest_m = 0;
    for (const auto& [spot, letters] : drawn) {
      const double distance_m = glm::distance(Vec2(spot.first, spot.second) / 1000.0, Vec2(x, 0));
      furthest_m = std::max(furthest_m, distance_m);
      ASSERT_THAT(letters, testing::AnyOf("w--", "oi-", "-w-", "-oi", "--w"));
      ASSERT_TRUE(distance_m < 79 || distance_m > 89 || letters == "-oi") << distance_m;
      ASSERT_TRUE(distance_m < 117 || letters == "--w") << distance_m;
    }
    EXPECT_GT(furthest_m, 1800);
  }
  class_named(input, "tree").lattice_m = 2;
  class_named(input, "tree").lattice = "";
  class_named(input, "tree").gap_m = 0;
  EXPECT_EQ(Scatter(input).classes()[1].levels_m.back(), 800);
  input.kit.push_back(boulder("plain", 0.3, 9, "tree"));
  EXPECT_THAT(Scatter(input).warnings().at(0).text(), testing::HasSubstr("\"plain\" has no impostor"));
  input.kit.pop_back();
  class_named(input, "tree").states_levels = true;
  EXPECT_EQ(Scatter(input).classes()[1].levels_m, PieceClass().levels_m);
}

using Batches = testing::TestWithParam<double>;
INSTANTIATE_TEST_SUITE_P(SparseAndDense, Batches, testing::Values(0.2, 0.5));

TEST_P(Batches, DrawEachPlacementOnceAtItsLodWhereverTheViewerGoes) {
  for_all(2, [](Random& random) {
    Streamed world(rocks_with_lods(GetParam()));
    Vec2 viewer{0};
    for (int step = 0; step < 60; ++step) {
      viewer += random.within(Rect::around({1, 0}, random.chance(0.1) ? 10'000 : random.between(0, 20)));
      if (random.chance(0.2)) world.live.apply(PlacePiece{{"a", glm::round(viewer), 0, 5}});
      world.scene.settle(world.live, viewer);
      expect_right_for(world.scatter(), world.scene, viewer);
    }
  });
}

TEST_P(Batches, ShowNoHoleOrDoubleBetweenGroups) {
  Streamed world(rocks_with_lods(GetParam()));
  world.scene.settle(world.live, Vec2(-20, 0));
  EXPECT_EQ(world.scene.batches.size() <= 8, GetParam() < 0.3);
  const std::vector<Placement> always_in_range = world.scatter().placements_in(Rect::around({0, 0}, 120));
  int groups = 0;
  world.scene.settle(world.live, std::array{Viewer{{20, 0, 0}}, Viewer{{-30, 0, 40}}}, [&](const Change& change) {
    groups += std::holds_alternative<BatchGroup>(change) ? 1 : 0;
    const auto drawn = drawn_in(world.scene);
    for (const Placement& placement : always_in_range) ASSERT_EQ(drawn.count(spot_of(placement.at)), 1U);
  });
  EXPECT_GT(groups, 3);
}

TEST(CrowdedBatches, OfACrowdOfSwayingPlantsAreSentOnceAndNeverCoarserThanAsked) {
  ScatterInput input{.kit = {{.id = "grass", .class_name = "plant", .levels = {{"near"}, {"far"}}, .sway = Sway{}}}};
  input.settings.spawners = {{.biome = "default", .pattern = "grass", .density = 6}};
  Streamed world(input);
  int lod_changes = 0;
  std::map<std::uint64_t, std::vector<float>> sent;
  for (int step = 0; step <= 9; ++step) {
    world.scene.settle(world.live, std::array{Viewer{{step * 7, 0, 0}}}, [&](const Change& change) {
      const Batch& batch = std::get<BatchGroup>(change).batches.at(0);
      if (batch.transforms.empty() || sent.try_emplace(batch.id, batch.transforms).second) return;
      EXPECT_TRUE(batch.has_same_instances && batch.transforms == sent[batch.id]);
      ++lod_changes;
    });
  }
  EXPECT_GT(lod_changes, 3);
  const auto drawn = drawn_in(world.scene);
  for (const Placement& plant : world.scatter().placements_in({{53, -70}, {73, 70}})) {
    ASSERT_EQ(drawn.count(spot_of(plant.at)), 1U);
    ASSERT_TRUE(glm::distance(flatten(plant.at), Vec2(63, 0)) > 24 || drawn.find(spot_of(plant.at))->second == 0);
  }
}

TEST_P(Batches, AreNotSentAgainWhenNothingChangesAndAllGoWithTheViewers) {
  Streamed world(rocks_with_lods(GetParam()));
  world.scene.settle(world.live, Vec2(0));
  world.live.apply(InvalidateSurface{Rect::around({0, 0}, 100)});
  world.scene.settle(world.live, std::array{Viewer()}, [](const Change& change) { ADD_FAILURE() << change.index(); });
  world.scene.settle(world.live, Vec2(not_a_number, 0));
  EXPECT_TRUE(world.scene.bodies.empty() && world.scene.batches.empty());
}

}  // namespace
}  // namespace underfoot::test
