#include <gtest/gtest.h>

#include "geometry/plan.hpp"
#include "nav/distance_field.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/path_index.hpp"
#include "nav/tiles_on_demand.hpp"
#include "reference/pathfinder.hpp"
#include "support/yards.hpp"
#include "underfoot/base/scheduler.hpp"

namespace underfoot::test {
namespace {

using enum Path::Outcome;

const Rect yard_bounds = Rect::around({0, 0}, 24);

/// A yard in tiles, and whole for the reference.
struct Yard {
  Yard(Random& random, const NavScene& scene, const AgentProfile& agent)
      : level(on_flat_ground(scene, yard_bounds, random.chance(0.5) ? 4 : random.between(3, 16))),
        navigation(std::make_shared<const Navigation>(build_navigation(whole_scene(level, yard_bounds), 1, progress))),
        whole_mesh(std::make_shared<const NavMesh>(fit_agent(*navigation, agent, 1, progress))),
        reference(navigation, whole_mesh),
        tiles(std::make_shared<const TiledNavMesh>(all_tiles(level, agent, 1, progress))) {}
  explicit Yard(Random& random)
      : Yard(random, random_yard(random), {.radius_m = random.chance(0.3) ? 0.005 : random.between(0.1, 0.45)}) {}

  [[nodiscard]] Vec3 any_point(Random& random) const {
    Vec2 point = random.within(Rect::around({0, 0}, 19));
    // One on a portal is in line with both its ends.
    const NavPolygon& poly = whole_mesh->polys[random.below(static_cast<int>(whole_mesh->polys.size()))];
    if (random.chance(0.3) && !poly.portals.empty() && Rect::around({0, 0}, 19).contains(flatten(poly.portals[0].from)))
      point = glm::clamp(flatten(glm::mix(poly.portals[0].from, poly.portals[0].to, random.between(0.1, 0.9))), -19.0,
                         19.0);
    return reference.nearest({point.x, -5, point.y}).value();
  }

  Progress progress;
  TiledLevel level;
  std::shared_ptr<const Navigation> navigation;
  std::shared_ptr<const NavMesh> whole_mesh;
  Pathfinder reference;
  std::shared_ptr<const TiledNavMesh> tiles;
};

void expect_alike(const Path& path, const Path& exact) {
  ASSERT_EQ(path.outcome, exact.outcome) << path << exact;
  if (exact.outcome != found) return;
  EXPECT_NEAR(path.length_m, exact.length_m, exact.length_m * 0.001 + 0.002) << path << exact;
}

TEST(NavQuery, FindsTheReferencesWayToATenthOfAPercentPreparedOrNot) {
  std::map<Path::Outcome, int> counts;
  int looked_up = 0;
  for_all(24, [&](Random& random) {
    Yard yard(random);
    NavQuery searching(yard.tiles);
    NavQuery indexed(prepared(*yard.tiles, yard.progress));
    NavQuery cut(in_tiles(yard.navigation, *yard.whole_mesh));
    for (int trip = 0; trip < 40; ++trip) {
      for (std::size_t gate = 0; trip == 20 && gate < yard.navigation->gates.size(); gate += 2) {
        yard.reference.set_shut(gate, true);
        for (NavQuery* query : {&searching, &indexed, &cut}) query->shut().insert(yard.navigation->gates[gate].name);
      }
      const Vec3 from = yard.any_point(random);
      const Vec3 to = yard.any_point(random);
      const Path exact = yard.reference.find(from, to);
      ++counts[exact.outcome];
      for (NavQuery* query : {&searching, &indexed, &cut}) {
        SCOPED_TRACE(query->mesh().index ? "prepared" : "not prepared");
        expect_alike(query->find(from, to), exact);
        EXPECT_EQ(query->is_reachable(from, to), exact.outcome == found);
      }
      PathIndex::Scratch scratch;
      Corridor corridor;
      looked_up += indexed.mesh().index->find(*indexed.locate(from), *indexed.locate(to), scratch, corridor) ? 1 : 0;
    }
  });
  EXPECT_GT(counts[not_connected], 30);
  EXPECT_GT(counts[found], 300);
  EXPECT_GE(looked_up, counts[found] * 0.99);
}

TEST(NavQuery, APointOnTheFaceOfAWallStandsBesideIt) {
  for_all(10, [&](Random& random) {
    const double yaw_deg = random.chance(0.5) ? 90 * random.below(4) : random.between(0, 360);
    NavScene scene;
    scene.solids.push_back({block({4, 3, 4}, {3, 0, -7}, yaw_deg)});
    Yard yard(random, scene, {.radius_m = 0.3});
    NavQuery tiled(yard.tiles);
    NavQuery cut(in_tiles(yard.navigation, *yard.whole_mesh));
    for (int side = 0; side < 4; ++side) {
      const Transform place{rotation_deg({0, yaw_deg + 90 * side, 0}), {3, 0, -7}};
      const double along_m = random.between(-1.5, 1.5);
      const Vec3 from = place * Vec3(2, 0, along_m);
      const Vec3 to = place * Vec3(5, 0, along_m);
      for (const Path& path : {tiled.find(from, to), cut.find(from, to), yard.reference.find(from, to)})
        EXPECT_NEAR(path.length_m, 2.7, 0.001) << yaw_deg << " degrees, side " << side;
    }
  });
}

TEST(NavQuery, AnEndThatCannotBeReachedGivesTheWayToTheNearestPlaceThatCan) {
  int partial = 0;
  for_all(10, [&](Random& random) {
    Yard yard(random);
    NavQuery searching(yard.tiles);
    NavQuery indexed(prepared(*yard.tiles, yard.progress));
    const Vec3 from = yard.any_point(random);
    std::vector<const NavPolygon*> reachable;
    for (const NavPolygon& poly : yard.whole_mesh->polys) {
      if (searching.is_reachable(from, middle_of(poly.polygon))) reachable.push_back(&poly);
    }
    for (int trip = 0; trip < 20; ++trip) {
      const Vec3 to(random.between(-23, 23), random.chance(0.5) ? 3 : random.between(0, 9), random.between(-23, 23));
      const std::optional<NavPlace> end = searching.locate(to);
      const Vec3 aim = end ? end->spot.at : to;
      double least_m = infinity;
      for (const NavPolygon* poly : reachable)
        least_m = std::min(least_m, glm::distance(nearest_in_plan(poly->polygon, poly->floor, aim), aim));
      for (NavQuery* query : {&searching, &indexed}) {
        const Path path = query->find(from, to);
        partial += path.is_partial() ? 1 : 0;
        ASSERT_FALSE(path.points.empty());
        EXPECT_EQ(path.is_partial(), least_m > 0.01 || !end);
        EXPECT_NEAR(glm::distance(path.points.back(), aim), least_m, 0.02);
      }
    }
  });
  EXPECT_GT(partial, 200);
}

TEST(NavQuery, AnEndThatIsShutInOnEndlessGroundIsNotConnectedUnlessALinkLeadsIn) {
  NavScene scene;
  add_pen(scene, {120, 0, 20}, 6);
  Progress progress;
  const auto path = [&](const AgentProfile& agent) {
    return NavQuery(
               tiles_on_demand(on_flat_ground(scene, Rect::everywhere(), 16), agent, progress, {.most_tiles = 2000}))
        .find(Vec3(0), {120, 0, 20});
  };
  EXPECT_EQ(path({}).outcome, not_connected);
  EXPECT_NEAR(glm::distance(path({}).points.back(), Vec3(120, 0, 20)), 3.9, 1e-6);
  EXPECT_EQ(path({.drop_m = 5, .jump_height_m = 4.5, .jump_distance_m = 2}).outcome, found);
  scene.links.push_back({LinkKind::teleporter, "", {{-200, 0, 0}, {-200, 0, 0}}, {121, 0, 20}});
  EXPECT_NEAR(path({}).length_m, 201, 0.01);
}

TEST(NavQuery, RaysWallDistancesAndNearestPointsAgreeWithTheWholeMeshesBorders) {
  int blocked = 0;
  for_all(10, [&](Random& random) {
    const Yard yard(random);
    NavQuery query(yard.tiles);
    std::vector<Border> borders = borders_of(yard.whole_mesh->polys);
    std::erase_if(borders, [](const Border& border) { return border.from.y > 1; });
    for (int probe = 0; probe < 60; ++probe) {
      const Vec3 anywhere(random.between(-30, 30), random.between(-2, 6), random.between(-30, 30));
      if (yard_bounds.grown(-2).contains(flatten(anywhere))) {
        EXPECT_NEAR(glm::distance(query.nearest(anywhere).value(), anywhere),
                    glm::distance(yard.reference.nearest(anywhere).value(), anywhere), 0.01);
      }
      const Vec3 from = query.random_point(yard.any_point(random), 3, probe).value();
      const Vec3 to = level(anywhere);
      if (!Rect::around({0, 0}, 19.5).contains(flatten(from))) continue;
      double wall_m = 5;
      double share = 1;
      for (const Border& border : borders) {
        const Vec3 nearest = glm::mix(border.from, border.to, share_nearest(border.from, border.to, from));
        wall_m = std::min(wall_m, plan_distance(nearest, from));
        const Vec2 side = flatten(border.to - border.from);
        const double across = turn(flatten(to - from), side);
        const double along = turn(flatten(border.from - from), side) / across;
        const double on = turn(flatten(border.from - from), flatten(to - from)) / across;
        if (along > 0 && on >= 0 && on <= 1) share = std::min(share, along);
      }
      EXPECT_NEAR(query.wall_distance(from, 5).value(), wall_m, 0.01);
      const NavQuery::Hit hit = query.raycast(from, to).value();
      blocked += hit.is_blocked ? 1 : 0;
      EXPECT_EQ(hit.is_blocked, share < 1);
      EXPECT_LT(glm::distance(hit.point, glm::mix(from, to, share)), 0.05);
      EXPECT_LE(glm::dot(hit.normal, to - from), 0);
    }
  });
  EXPECT_GT(blocked, 200);
}

TEST(NavQuery, RandomPointsAreEvenReachableAndWithinTheirRadius) {
  NavScene scene;
  add_pen(scene, {0, 0, 0}, 10);
  Progress progress;
  NavQuery query(all_tiles(on_flat_ground(scene, yard_bounds, 3), {}, 1, progress));
  int in_strip = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    const Vec3 point = query.random_point({3, 0, 0}, infinity, seed).value();
    ASSERT_LE(std::max({std::abs(point.x), std::abs(point.z), 10 * point.y}), 4.1001);
    in_strip += point.x > 4.1 - 8.2 / 4 ? 1 : 0;
    EXPECT_LE(glm::distance(query.random_point({3, 0, 0}, 2, seed).value(), Vec3(3, 0, 0)), 2);
  }
  EXPECT_NEAR(in_strip, 500, 60);
  EXPECT_FALSE(query.random_point({3, 50, 0}, 2, 0));
}

TEST(DistanceField, IsWithinTwoPercentOfThePathToTheNearestTargetAndLeadsThere) {
  int reached = 0;
  for_all(10, [&](Random& random) {
    const Yard yard(random);
    NavQuery query(yard.tiles);
    const std::array targets{yard.any_point(random), yard.any_point(random), yard.any_point(random)};
    DistanceField field(yard.tiles, {}, targets, infinity);
    for (int probe = 0; probe < 30; ++probe) {
      const Vec3 from = probe % 2 == 0 ? yard.any_point(random) : query.random_point(targets[0], 4, probe).value();
      std::array<double, 3> lengths_m{};
      std::ranges::transform(targets, lengths_m.begin(), [&](const Vec3& target) {
        const Path path = query.find(from, target);
        return path.outcome == found ? path.length_m : infinity;
      });
      const CostSearch::Way way = field.at(from);
      const double least_m = std::ranges::min(lengths_m);
      ASSERT_EQ(way.cost == infinity, least_m == infinity);
      if (least_m == infinity) continue;
      ++reached;
      EXPECT_GE(way.cost, least_m - 0.01);
      EXPECT_LE(way.cost, least_m * 1.02 + 0.002);
      EXPECT_LE(lengths_m.at(way.target), way.cost + 0.01);
      EXPECT_LE(field.at(way.next).cost, way.cost + 1e-6);
    }
  });
  EXPECT_GT(reached, 200);
}

TEST(NavQuery, ThreadsThatShareAMeshGetTheSameAnswersAsOne) {
  for_all(2, [](Random& random) {
    Yard yard(random);
    const NavVolume crate{.shapes = {block({3, 2, 3}, yard.any_point(random)).points}};
    const auto make = [&, base = std::make_shared<const TiledNavMesh>(prepared(*yard.tiles, yard.progress))] {
      return with_modifiers(base, 0, {{{1, std::make_shared<const NavVolume>(crate)}}});
    };
    std::vector<Vec3> ends(60);
    std::ranges::generate(ends, [&] { return yard.any_point(random); });
    const auto answer = [&](const std::shared_ptr<const TiledNavMesh>& mesh) {
      std::vector<std::vector<Vec3>> all;
      for (std::size_t end = 1; end < ends.size(); ++end)
        all.push_back(NavQuery(mesh).find(ends[end - 1], ends[end]).points);
      return all;
    };
    const auto alone = answer(make());
    const auto shared = make();
    ThreadPool threads(4);
    for (int count = 0; count < 4; ++count) threads.run([&] { EXPECT_EQ(answer(shared), alone); });
  });
}

TEST(Obstacles, AfterAnyMovesPathsAreThoseOfALevelBuiltWithThemAsWalls) {
  int changed = 0;
  for_all(12, [&](Random& random) {
    NavScene scene = random_yard(random);
    scene.links.clear();
    const AgentProfile agent{.radius_m = random.between(0.1, 0.45)};
    Yard yard(random, scene, agent);
    const auto base = std::make_shared<const TiledNavMesh>(prepared(*yard.tiles, yard.progress));
    NavModifiers modifiers;
    std::map<std::uint64_t, Polytope> crates;
    std::shared_ptr<const TiledNavMesh> mesh;
    for (int move = 0; move < 40; ++move) {
      const std::uint64_t key = 1 + random.below(12);
      crates[key] =
          block({random.between(0.5, 5), 3, random.between(0.5, 3)}, yard.any_point(random), random.between(0, 90));
      modifiers.volumes[key] = std::make_shared<const NavVolume>(NavVolume{.shapes = {crates[key].points}});
      if (random.chance(0.2)) {
        crates.erase(key);
        modifiers.volumes.erase(key);
      }
      mesh = with_modifiers(base, 0, modifiers, mesh.get());
      NavQuery(mesh).find(yard.any_point(random), yard.any_point(random));
    }
    for (const auto& [key, crate] : crates) scene.solids.push_back({crate});
    Yard fresh(random, scene, agent);
    for (int trip = 0; trip < 30; ++trip) {
      const Vec3 from = fresh.any_point(random);
      const Vec3 to = fresh.any_point(random);
      const Path path = NavQuery(mesh).find(from, to);
      expect_alike(path, fresh.reference.find(from, to));
      EXPECT_EQ(path.points, NavQuery(with_modifiers(base, 0, modifiers)).find(from, to).points);
      changed += path.length_m > NavQuery(base).find(from, to).length_m + 0.01 ? 1 : 0;
    }
  });
  EXPECT_GT(changed, 60);
}

}  // namespace
}  // namespace underfoot::test
