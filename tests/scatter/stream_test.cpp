#include "scatter/stream.hpp"

#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

using Millimetre = std::pair<std::int64_t, std::int64_t>;

/// What an engine would hold after applying every change.
struct Scene {
  std::map<std::uint64_t, Batch> batches;
  std::map<std::uint64_t, CellBody> bodies;

  void apply(const std::vector<Batch>& group) {
    for (const Batch& batch : group) batches[batch.id] = batch;
    std::erase_if(batches, [](const auto& item) { return item.second.transforms.empty(); });
  }

  void apply(const StreamChanges& changes) {
    for (const auto& group : changes.batch_groups) apply(group);
    for (const CellBody& body : changes.bodies) bodies[body.id] = body;
    std::erase_if(bodies, [](const auto& item) { return item.second.placements.empty(); });
  }

  /// The levels drawn at each millimetre.
  [[nodiscard]] std::multimap<Millimetre, std::uint32_t> drawn() const {
    std::multimap<Millimetre, std::uint32_t> levels;
    for (const auto& [id, batch] : batches) {
      for (std::size_t first = 0; first < batch.transforms.size(); first += 12) {
        levels.emplace(spot_of(batch.origin + Vec3(batch.transforms[first + 3], 0, batch.transforms[first + 11])),
                       batch.level);
      }
    }
    return levels;
  }

  static Millimetre spot_of(const Vec3& at) { return {std::llround(at.x * 1000), std::llround(at.z * 1000)}; }
};

/// At the lower chance they are so few that all cells are drawn as one.
ScatterInput levelled_rocks(double chance) {
  ScatterInput input = dense_rocks({boulder("a"), boulder("b"), boulder("c"), boulder("d")});
  class_named(input, "rock").chance = chance;
  for (Piece& piece : input.kit) piece.levels = {{"near"}, {"far"}};
  return input;
}

void expect_right_for(const Scatter& scatter, const Scene& scene, const Vec2& viewer) {
  const auto drawn = scene.drawn();
  std::vector<Placement> solid;
  for (const auto& [id, body] : scene.bodies) solid.insert(solid.end(), body.placements.begin(), body.placements.end());
  const ByKey solids = by_key(scatter, solid);
  std::size_t accounted = 0;
  for (const Placement& placement : scatter.placements_in(Rect::around(viewer, 300))) {
    const double distance = glm::distance(flatten(placement.at), viewer);
    const Millimetre spot = Scene::spot_of(placement.at);
    accounted += drawn.count(spot);
    ASSERT_LE(drawn.count(spot), distance > 260 * 1.1 ? 0U : 1U);
    ASSERT_TRUE(distance > 260 * 0.9 || drawn.contains(spot));
    ASSERT_TRUE(distance - placement.radius_m > 48 || solids.contains(scatter.key_of(placement)));
    if (distance < 56 * 0.9 || (distance > 56 * 1.1 && distance < 230)) {
      ASSERT_EQ(drawn.find(spot)->second, distance < 56 ? 0U : 1U);
    }
  }
  EXPECT_EQ(accounted, drawn.size());
  EXPECT_LT(scene.bodies.size(), 50U);
}

using Streaming = testing::TestWithParam<double>;
INSTANTIATE_TEST_SUITE_P(SparseAndDense, Streaming, testing::Values(0.2, 0.5));

TEST_P(Streaming, DrawsEachPlacementOnceAtItsLevelWhereverTheViewerGoes) {
  for_all(2, [](Random& random) {
    Scatter scatter(levelled_rocks(GetParam()));
    Stream stream(scatter, {});
    Scene scene;
    Progress progress;
    Vec2 viewer{0};
    for (int step = 0; step < 60; ++step) {
      viewer += random.within(Rect::around({1, 0}, random.chance(0.1) ? 10'000 : random.between(0, 20)));
      if (random.chance(0.2)) {
        Warnings warnings;
        stream.invalidate(scatter.region_changed_by(scatter.place({"a", glm::round(viewer), 0, 5}, warnings)));
      }
      scene.apply(stream.advance(std::array{viewer}, progress));
      expect_right_for(scatter, scene, viewer);
    }
  });
}

TEST_P(Streaming, ShowsNoHoleOrDoubleBetweenGroups) {
  const Scatter scatter(levelled_rocks(GetParam()));
  Stream stream(scatter, {});
  Scene scene;
  Progress progress;
  scene.apply(stream.advance(std::array{Vec2(-20, 0)}, progress));
  const std::vector<Placement> always_in_range = scatter.placements_in(Rect::around({0, 0}, 120));
  const StreamChanges changes = stream.advance(std::array{Vec2(20, 0), Vec2(-30, 40)}, progress);
  ASSERT_GT(changes.batch_groups.size(), 3U);
  EXPECT_EQ(scene.batches.size() <= 8, GetParam() < 0.3);
  for (const auto& group : changes.batch_groups) {
    scene.apply(group);
    const auto drawn = scene.drawn();
    for (const Placement& placement : always_in_range) ASSERT_EQ(drawn.count(Scene::spot_of(placement.at)), 1U);
  }
}

TEST(Stream, SendsACrowdOfSwayingPlantsOnceAndNeverCoarserThanAsked) {
  ScatterInput input{.kit = {{.id = "grass", .class_name = "plant", .levels = {{"near"}, {"far"}}, .sway = Sway{}}}};
  input.settings.spawners = {{.biome = "default", .pattern = "grass", .density = 6}};
  const Scatter scatter(input);
  Stream stream(scatter, {});
  Scene scene;
  Progress progress;
  int level_changes = 0;
  for (int step = 0; step <= 10; ++step) {
    const StreamChanges changes = stream.advance(std::array{Vec2(step * 6, 0)}, progress);
    for (const std::vector<Batch>& group : changes.batch_groups) {
      const auto before = scene.batches.find(group.at(0).id);
      if (before == scene.batches.end() || group[0].transforms.empty()) continue;
      EXPECT_TRUE(group[0].has_same_instances && group[0].transforms == before->second.transforms);
      ++level_changes;
    }
    scene.apply(changes);
  }
  EXPECT_GT(level_changes, 3);
  const auto drawn = scene.drawn();
  for (const Placement& plant : scatter.placements_in({{50, -70}, {70, 70}})) {
    const double distance = glm::distance(flatten(plant.at), Vec2(60, 0));
    ASSERT_EQ(drawn.count(Scene::spot_of(plant.at)), 1U);
    ASSERT_TRUE(distance > 24 || drawn.find(Scene::spot_of(plant.at))->second == 0);
  }
}

TEST_P(Streaming, SendsNothingWhenNothingChangesAndAllGoesWithTheViewers) {
  const Scatter scatter(levelled_rocks(GetParam()));
  Stream stream(scatter, {});
  Scene scene;
  Progress progress;
  scene.apply(stream.advance(std::array{Vec2(0, 0)}, progress));
  stream.invalidate(Rect::around({0, 0}, 100));
  const StreamChanges again = stream.advance(std::array{Vec2(0, 0)}, progress);
  EXPECT_TRUE(again.bodies.empty() && again.batch_groups.empty());
  scene.apply(stream.advance(std::array{Vec2(not_a_number, 0)}, progress));
  EXPECT_TRUE(scene.bodies.empty() && scene.batches.empty());
}

}  // namespace
}  // namespace underfoot::test
