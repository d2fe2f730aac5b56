#include <gmock/gmock.h>

#include "formats/nav_file.hpp"
#include "geometry/plan.hpp"
#include "nav/paths_on_demand.hpp"
#include "support/live_scene.hpp"
#include "support/rough_worlds.hpp"
#include "support/worlds.hpp"
#include "world/nav_stream.hpp"
#include "world/scene_solids.hpp"

namespace underfoot::test {
namespace {

double plan_length(const Path& path) {
  double length = 0;
  for (std::size_t index = 1; index < path.points.size(); ++index)
    length += plan_distance(path.points[index - 1], path.points[index]);
  return length;
}

/// Every point of the path is one at which the whole mesh lets the agent stand. Beside steep ground the two differ
/// by some centimetres.
void expect_on_ground(const Path& path, const Pathfinder& whole, double step_m) {
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    for (const double share : {0.0, 0.3, 0.7}) {
      const Vec3 point = glm::mix(path.points[index - 1], path.points[index], share);
      EXPECT_LT(glm::distance(whole.nearest(point).value(), point), share == 0 ? 0.1 : step_m + 0.3);
    }
  }
}

TEST(Tiles, JoinWhatTheWholeMeshJoinsByNearlyAsShortAWay) {
  int found = 0;
  int parted = 0;
  for_all(8, [&](Random& random) {
    const RoughWorld world(random);
    const WholeMesh whole(world);
    Pathfinder finder(whole.navigation, whole.mesh);
    Progress progress;
    const TilePaths tiles =
        paths_on_demand(level_of(world.solids, world.bounds.grown(4), random.between(4, 16)), world.agent, progress);
    for (int trip = 0; trip < 25; ++trip) {
      const Vec3 from = finder.nearest(world.any_point(random)).value();
      const NavPolygon& any = whole.mesh->polys[random.below(static_cast<int>(whole.mesh->polys.size()))];
      const Vec3 to =
          area_vector(any.polygon).y > 0.05 ? middle_of(any.polygon) : finder.nearest(world.any_point(random)).value();
      const Path exact = finder.find(from, to);
      const Path tiled = tiles.find(from, to);
      ASSERT_EQ(tiled.outcome, exact.outcome);
      ++(exact.outcome == Path::Outcome::found ? found : parted);
      EXPECT_LE(plan_length(tiled), plan_length(exact) * 1.05 + 0.05);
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
    const TilePaths tiles = paths_on_demand(level_of(world.solids, world.bounds, 16), world.agent, progress);
    const WholeMesh whole(world);
    const SavedNavigation saved = read_nav_file(write_nav_file({whole.navigation}));
    EXPECT_EQ(fit_agent(*saved.navigation, world.agent, 1, progress).polys.size(), whole.mesh->polys.size());
    const Surface& surface = *world.solids.ground->surface();
    for (int probe = 0; probe < 300; ++probe) {
      const Vec3 point = world.any_point(random);
      sunk += surface.at(flatten(point)).water_depth_m > 0.9 ? 1 : 0;
      const std::optional<TilePaths::Place> place = tiles.stand(point, 1);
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

  [[nodiscard]] double length_of(const Vec3& from, const Vec3& to) const {
    return paths_of(live.navigation(""), 0).find(from, to).length_m;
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
