#include <gmock/gmock.h>

#include "formats/nav_file.hpp"
#include "geometry/plan.hpp"
#include "nav/nav_query.hpp"
#include "nav/tiles_on_demand.hpp"
#include "reference/pathfinder.hpp"
#include "support/live_scene.hpp"
#include "support/rough_worlds.hpp"
#include "support/worlds.hpp"
#include "support/yards.hpp"
#include "world/nav_stream.hpp"
#include "world/scene_solids.hpp"

namespace underfoot::test {
namespace {

/// Every point of the path, but for its links, is one at which the whole mesh lets the agent stand. Beside steep ground
/// the two differ by some centimetres.
void expect_on_ground(const Path& path, const Pathfinder& whole, double step_m) {
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    const auto is_on_link = [&](const Path::Leg& leg) { return index > leg.first && index <= leg.last; };
    if (std::ranges::any_of(path.links, is_on_link)) continue;
    for (const double share : {0.0, 0.3, 0.7}) {
      const Vec3 point = glm::mix(path.points[index - 1], path.points[index], share);
      EXPECT_LT(glm::distance(whole.nearest(point).value(), point), share == 0 ? 0.1 : step_m + 0.3);
    }
  }
}

TEST(Tiles, JoinWhatTheWholeMeshJoinsByAsShortAWay) {
  int found = 0;
  int parted = 0;
  for_all(8, [&](Random& random) {
    const RoughWorld world(random);
    const WholeMesh whole(world);
    Pathfinder finder(whole.navigation, whole.mesh);
    Progress progress;
    NavQuery tiles(
        tiles_on_demand(level_of(world.solids, world.bounds.grown(4), random.between(4, 16)), world.agent, progress));
    for (int trip = 0; trip < 25; ++trip) {
      const Vec3 from = finder.nearest(world.any_point(random)).value();
      const NavPolygon& any = whole.mesh->polys[random.below(static_cast<int>(whole.mesh->polys.size()))];
      const Vec3 to =
          area_vector(any.polygon).y > 0.05 ? middle_of(any.polygon) : finder.nearest(world.any_point(random)).value();
      const Path exact = finder.find(from, to);
      const Path tiled = tiles.find(from, to);
      ASSERT_EQ(tiled.outcome, exact.outcome);
      ++(exact.outcome == Path::Outcome::found ? found : parted);
      if (exact.outcome == Path::Outcome::found) {
        // Neither counts the hills between two turns, so either may be the shorter over the ground.
        EXPECT_TRUE(tiled.length_m <= exact.length_m * 1.001 + 0.02 ||
                    plan_length(tiled) <= plan_length(exact) * 1.001 + 0.02)
            << tiled << exact;
        EXPECT_LE(plan_length(tiled), plan_length(exact) * 1.05 + 0.05);
      }
      expect_on_ground(tiled, finder, world.agent.step_m);
    }
  });
  EXPECT_GT(found, 50);
  EXPECT_GT(parted, 5);
}

TEST(Tiles, NoAgentStandsInWaterDeeperThanHalfItsHeightAndSavedNavigationKeepsThat) {
  int sunk = 0;
  for_all(6, [&](Random& random) {
    const RoughWorld world(random);
    Progress progress;
    const TiledNavMesh tiles = tiles_on_demand(level_of(world.solids, world.bounds, 16), world.agent, progress);
    const WholeMesh whole(world);
    const SavedNavigation saved = read_nav_file(write_nav_file({whole.navigation}));
    EXPECT_EQ(fit_agent(*saved.navigation, world.agent, 1, progress).polys.size(), whole.mesh->polys.size());
    const Surface& surface = *world.solids.ground->surface();
    for (int probe = 0; probe < 300; ++probe) {
      const Vec3 point = world.any_point(random);
      sunk += surface.at(flatten(point)).water_depth_m > 0.9 ? 1 : 0;
      const std::optional<NavPlace> place = tiles.stand(point, 1);
      const GroundPoint there = surface.at(flatten(place ? place->spot.at : point));
      if (place) {
        EXPECT_LT(there.height + there.water_depth_m - place->spot.at.y, 0.902);
      }
    }
  });
  EXPECT_GT(sunk, 20);
}

struct LiveNavigation : testing::Test {
  LiveNavigation() {
    StreamSettings settings = nothing();
    settings.navigation_within_m = 34;
    live.set_settings(settings);
  }

  std::size_t built_after(std::span<const Edit> edits) {
    const std::size_t before = live.tiles_made(Output::navigation);
    live.apply(edits);
    scene.settle(live, Vec2(1, 1));
    return live.tiles_made(Output::navigation) - before;
  }

  [[nodiscard]] std::shared_ptr<const TiledNavMesh> mesh() const { return live.navigation("")->meshes.at(0); }

  [[nodiscard]] double length_of(const Vec3& from, const Vec3& to) const {
    return NavQuery(mesh()).find(from, to).length_m;
  }

  ThreadPool pool{2};
  Scheduler scheduler{pool};
  LiveWorld live{scheduler};
  LiveScene scene;
};

TEST_F(LiveNavigation, PlacingOrRemovingAPieceRebuildsOnlyTheTilesThatItTouches) {
  ScatterInput input{.kit = {boulder("rock", 1.5, 3)}};
  class_named(input, "rock").chance = 0;
  const auto built_with = [&](const std::vector<Vec2>& rocks) {
    input.settings.placed.clear();
    for (const Vec2& at : rocks) input.settings.placed.push_back({"rock", at});
    return built_after(edits_between(live.world()->description(), description_of(input)));
  };
  const auto length = [&] { return length_of({2, 0, 8}, {14, 0, 8}); };
  live.apply(own_pieces());
  EXPECT_GT(built_with({}), 25);
  EXPECT_NEAR(length(), 12, 1e-6);
  EXPECT_EQ(built_with({}), 0);
  EXPECT_EQ(built_with({{8, 8}}), 1);
  EXPECT_GT(length(), 12.5);
  EXPECT_EQ(built_with({{8, 8}, {-16, -16}}), 4);
  EXPECT_EQ(built_with({{-16, -16}}), 1);
  EXPECT_NEAR(length(), 12, 1e-6);
}

TEST_F(LiveNavigation, APathSaysWhenItNeedsMoreTilesAndCanHaveThemBuilt) {
  NavScene walls;
  walls.solids.push_back({transformed(box_polytope({1, 4, 200}), {.origin = {-10, 2, 0}})});
  built_after(std::array<Edit, 1>{
      SetSceneSolids{1, prepared({.solids = {.scenes = {std::make_shared<const NavScene>(walls)}}})}});
  Progress progress;
  for (const auto& [end, length_m] : {std::pair{Vec3(150, 0, 0), 150.0}, {{-20, 0, 0}, 203.1}}) {
    const Path at_once = NavQuery(mesh()).find(Vec3(0), end);
    EXPECT_EQ(at_once.outcome, Path::Outcome::not_built);
    EXPECT_TRUE(at_once.meets_unbuilt);
    EXPECT_NEAR(NavQuery(mesh_beyond(*live.navigation(""), 0, progress)).find(Vec3(0), end).length_m, length_m, 0.2);
  }
  EXPECT_FALSE(NavQuery(mesh()).find(Vec3(0), {20, 0, 0}).meets_unbuilt);
  EXPECT_TRUE(NavQuery(mesh()).find(Vec3(0), {20, 90, 0}).meets_unbuilt);
  EXPECT_EQ(NavQuery(mesh()).find(Vec3(0), {-20, 0, 0}, 5).outcome, Path::Outcome::too_long);
}

TEST_F(LiveNavigation, TilesThatFarPathsHaveBuiltAreKeptUntilAnEditTouchesThem) {
  Progress progress;
  const auto far_length_m = [&] {
    return NavQuery(mesh_beyond(*live.navigation(""), 0, progress)).find(Vec3(0), {300, 0, 0}).length_m;
  };
  built_after({});
  EXPECT_NEAR(far_length_m(), 300, 1e-6);
  const std::size_t kept = live.navigation("")->beyond->size();
  const NavScene wall{.solids = {{block({1, 4, 60}, {200, 0, 0})}}};
  built_after(std::array<Edit, 1>{
      SetSceneSolids{1, prepared({.solids = {.scenes = {std::make_shared<const NavScene>(wall)}}})}});
  EXPECT_THAT(live.navigation("")->beyond->size(), testing::AllOf(testing::Lt(kept), testing::Gt(kept / 2)));
  EXPECT_NEAR(far_length_m(), 306.85, 0.1);
}

TEST_F(LiveNavigation, ALevelThatIsAllBuiltIsPreparedAndAgainAfterEachEdit) {
  const auto set_crate_at = [&](double z) {
    const NavScene yard{.solids = {{block({20, 1, 20}, {0, 4, 0})}, {block({2, 2, 2}, {0, 5, z})}}};
    built_after(std::array<Edit, 1>{SetSceneSolids{
        1, prepared({.space = "island", .solids = {.scenes = {std::make_shared<const NavScene>(yard)}}})}});
    const std::shared_ptr<const TiledNavMesh> own = live.navigation("island")->meshes.at(0);
    EXPECT_TRUE(own->index);
    return NavQuery(own).find({-5, 5, 0}, {5, 5, 0}).length_m;
  };
  EXPECT_NEAR(set_crate_at(0), 10.48, 0.02);
  EXPECT_NEAR(set_crate_at(5), 10, 1e-6);
  EXPECT_FALSE(mesh()->index);
}

TEST(Tiles, AFarPathOverLargeTerrainIsWithinATenthOfTheShortestAndBuildsFewTiles) {
  const Rect bounds = Rect::around({0, 0}, 1024);
  NavScene walls;
  for (int wall = 1; wall <= 5; ++wall) walls.solids.push_back({block({1, 4, 60}, {wall * 200.0, 0, wall % 2 * 30.0})});
  const TiledLevel level = level_of({.ground = Ground(Heightfield(Grid<float>(513, 513), bounds)),
                                     .scenes = {std::make_shared<const NavScene>(walls)}},
                                    bounds, 16);
  Progress progress;
  const OnDemand settings;
  const Path path = NavQuery(tiles_on_demand(level, {}, progress, settings)).find({-1000, 0, 10}, {1010, 0, 10});
  EXPECT_EQ(path.outcome, Path::Outcome::found);
  EXPECT_THAT(path.length_m, testing::AllOf(testing::Gt(2015), testing::Lt(2200)));
  EXPECT_LT(settings.cache->size(), 1200);
}

TEST_F(LiveNavigation, FollowsTheKillHeight) {
  for (const double height_m : {-1.0, 1.0, -1.0}) {
    built_after(std::array<Edit, 1>{SetMarks{{.kill_height_m = height_m}}});
    EXPECT_EQ(mesh()->stand(Vec3(0), 1).has_value(), height_m < 0);
  }
}

TEST_F(LiveNavigation, ATileThatCannotBeBuiltIsAWarningAndAHole) {
  // The ground refuses to say what stands in the middle of one tile.
  struct Refusing final : Surface {
    [[nodiscard]] GroundPoint at(const Vec2& /*point*/) const override { throw Error("", "too many faces", ""); }
    [[nodiscard]] Rect bounds() const override { return Rect::around({8, 8}, 1); }
  };
  ScatterInput input = dense_rocks({boulder("rock", 0.1)});
  class_named(input, "rock").lattice_m = 1;
  input.surface = std::make_shared<Refusing>();
  built_after(std::array<Edit, 1>{SetSceneSolids{1, prepared({.solids = {.scatters = {{Scatter(input)}}}})}});
  EXPECT_EQ(scene.problems.size(), 1);
  EXPECT_GT(length_of({-2, 0, 8}, {18, 0, 8}), 30);
}

}  // namespace
}  // namespace underfoot::test
