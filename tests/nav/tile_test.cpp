#include <gmock/gmock.h>

#include "formats/nav_file.hpp"
#include "geometry/plan.hpp"
#include "nav/tile_stream.hpp"
#include "support/rough_worlds.hpp"
#include "support/worlds.hpp"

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

TEST(Tiles, PlacingOrRemovingAPieceRebuildsOnlyTheTilesThatItTouches) {
  ScatterInput input{.kit = {boulder("rock", 1.5, 3)}};
  class_named(input, "rock").chance = 0;
  TileStream stream;
  const auto built_with = [&](const std::vector<Vec2>& rocks) {
    input.settings.placed.clear();
    for (const Vec2& at : rocks) input.settings.placed.push_back({"rock", at});
    stream.set_level(level_of({Ground(), {{std::make_shared<const Scatter>(input)}}}, Rect::everywhere(), 16),
                     {AgentProfile()});
    const std::size_t before = stream.tiles_built();
    Progress progress;
    Warnings warnings;
    EXPECT_TRUE(stream.advance(std::array{Vec2(1, 1)}, 40, 1000, progress, warnings));
    return stream.tiles_built() - before;
  };
  const auto length = [&] { return stream.paths(0).value().find({2, 0, 8}, {14, 0, 8}).length_m; };
  EXPECT_GT(built_with({}), 25);
  EXPECT_NEAR(length(), 12, 1e-6);
  EXPECT_EQ(built_with({}), 0);
  EXPECT_EQ(built_with({{8, 8}}), 1);
  EXPECT_GT(length(), 12.5);
  EXPECT_EQ(built_with({{8, 8}, {-16, -16}}), 4);
  EXPECT_EQ(built_with({{-16, -16}}), 1);
  EXPECT_NEAR(length(), 12, 1e-6);
}

TEST(Tiles, OneThatCannotBeBuiltIsAWarningAndAHole) {
  TiledLevel level = level_of({Ground()}, Rect::everywhere(), 16);
  level.scene_in = [sound = level.scene_in](const Rect& region) {
    if (region.contains(Vec2(8, 8))) throw Error("", "too many faces", "");
    return sound(region);
  };
  TileStream stream;
  stream.set_level(level, {AgentProfile()});
  Progress progress;
  Warnings warnings;
  EXPECT_TRUE(stream.advance(std::array{Vec2(1, 1)}, 40, 1000, progress, warnings));
  EXPECT_EQ(warnings.size(), 1);
  EXPECT_GT(stream.paths(0).value().find({-2, 0, 8}, {18, 0, 8}).length_m, 30);
}

}  // namespace
}  // namespace underfoot::test
