#include <gmock/gmock.h>

#include "audit/audit.hpp"
#include "geometry/plan.hpp"
#include "nav/nav_query.hpp"
#include "support/rough_worlds.hpp"

namespace underfoot::test {
namespace {

/// An audit's area has the ground under the scattered pieces that it need not measure.
TiledLevel placed_by_hand(TiledLevel level) {
  level.scene_in = [scene_in = level.scene_in](const Rect& region) {
    TileScene tile = scene_in(region);
    for (Solid& solid : tile.scene.solids) solid.is_scattered = false;
    return tile;
  };
  return level;
}

TEST(Reach, TheAuditReachesTheGroundThatPathsDoAndEachTrapIsOne) {
  int traps = 0;
  for_all(12, [&](Random& random) {
    RoughWorld world(random);
    // Paths do not slide, so they reach all that a body does only where no ground is too steep to stand on.
    const bool slides = random.chance(0.5);
    if (!slides) world.agent.slope_deg = 70;
    // Nor do their jumps go further for landing lower.
    if (!slides) world.agent.jump_distance_m = 0;
    world.agent.drop_m = drop_limit_m;
    const WholeMesh whole(world);
    NavQuery finder(in_tiles(whole.navigation, *whole.mesh));
    const NavPolygon& highest = *std::ranges::max_element(whole.mesh->polys, {}, [](const NavPolygon& poly) {
      return area_vector(poly.polygon).y > 0.3 ? middle_of(poly.polygon).y : -infinity;
    });
    const Vec3 start = middle_of(highest.polygon);
    double reached_m2 = 0;
    double trapped_m2 = 0;
    for (const NavPolygon& poly : whole.mesh->polys) {
      if (!finder.is_reachable(start, middle_of(poly.polygon))) continue;
      reached_m2 += area_vector(poly.polygon).y;
      if (!finder.is_reachable(middle_of(poly.polygon), start)) trapped_m2 += area_vector(poly.polygon).y;
    }

    Progress progress;
    const TiledLevel scattered = level_of(world.solids, world.bounds.grown(4), random.between(6, 30));
    const TiledLevel level = placed_by_hand(scattered);
    world.agent.drop_m = random.between(0, 4);
    const Audit made = audit(level, {Mark{"start", start}}, {.agents = {world.agent}, .threads = 1}, progress);
    int own = 0;
    for (const Finding& finding : made.findings) {
      if (finding.kind != FindingKind::trap) continue;
      EXPECT_FALSE(finder.is_reachable(finding.at(), start));
      EXPECT_TRUE(slides || finder.is_reachable(start, finding.at()));
      ++own;
    }
    EXPECT_GT(made.reached_m2.at(0), 0.98 * reached_m2 - 0.5);
    EXPECT_TRUE(slides || made.reached_m2.at(0) < 1.02 * reached_m2 + 0.5) << made.reached_m2[0] << " " << reached_m2;
    const Audit untiled = audit(placed_by_hand(level_of(world.solids, world.bounds.grown(4), 200)),
                                {Mark{"start", start}}, {{world.agent}}, progress);
    EXPECT_NEAR(made.reached_m2.at(0), untiled.reached_m2.at(0), 0.02 * reached_m2 + 0.5);
    EXPECT_TRUE(own > 0 || trapped_m2 < 10) << trapped_m2;
    traps += own;
    const Audit sooner = audit(scattered, {Mark{"start", start}}, {{world.agent}}, progress);
    EXPECT_EQ(std::ranges::count(sooner.findings, FindingKind::trap, &Finding::kind), own);

    const Audit again = audit(level, {Mark{"start", start}}, {.agents = {world.agent}, .threads = 3}, progress);
    ASSERT_EQ(again.findings.size(), made.findings.size());
    for (std::size_t index = 0; index < made.findings.size(); ++index)
      EXPECT_EQ(again.findings[index].places, made.findings[index].places);
  });
  EXPECT_GT(traps, 2);
}

}  // namespace
}  // namespace underfoot::test
