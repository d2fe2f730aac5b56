#include <gmock/gmock.h>

#include "support/rough_worlds.hpp"
#include "underfoot/audit/audit.hpp"
#include "underfoot/geometry/plan.hpp"
#include "underfoot/nav/pathfinder.hpp"

namespace underfoot::test {
namespace {

TEST(Reach, TheAuditReachesTheGroundThatPathsDoAndEachTrapIsOne) {
  int traps = 0;
  for_all(8, [&](Dice& dice) {
    RoughWorld world(dice);
    world.agent.drop_m = dice.chance(0.7) ? 4 : 0;
    const WholeMesh whole(world);
    const Pathfinder finder(whole.navigation, whole.mesh);
    const Tread& highest = *std::ranges::max_element(whole.mesh->treads, {}, [](const Tread& tread) {
      return area_vector(tread.polygon).y > 0.3 ? middle_of(tread.polygon).y : -infinity;
    });
    const Vec3 start = middle_of(highest.polygon);
    double reached_m2 = 0;
    double trapped_m2 = 0;
    for (const Tread& tread : whole.mesh->treads) {
      if (!finder.is_reachable(start, middle_of(tread.polygon))) continue;
      reached_m2 += area_vector(tread.polygon).y;
      if (!finder.is_reachable(middle_of(tread.polygon), start)) trapped_m2 += area_vector(tread.polygon).y;
    }

    Progress progress;
    const TiledLevel level = level_of(world.solids, world.bounds.grown(4), dice.between(6, 30));
    const Audit made = audit(level, {Mark{"start", start}}, {.agents = {world.agent}, .threads = 1}, progress);
    int own = 0;
    bool slips = false;
    for (const Finding& finding : made.findings) {
      if (finding.kind != FindingKind::trap) continue;
      EXPECT_FALSE(finder.is_reachable(finding.at(), start));
      slips = slips || !finder.is_reachable(start, finding.at());
      ++own;
    }
    EXPECT_GT(made.reached_m2.at(0), 0.98 * reached_m2 - 0.5);
    EXPECT_TRUE(slips || made.reached_m2.at(0) < 1.02 * reached_m2 + 0.5) << "only a hollow adds to what paths reach";
    EXPECT_TRUE(own > 0 || trapped_m2 < 10) << trapped_m2;
    traps += own;

    const Audit again = audit(level, {Mark{"start", start}}, {.agents = {world.agent}, .threads = 3}, progress);
    ASSERT_EQ(again.findings.size(), made.findings.size());
    for (std::size_t index = 0; index < made.findings.size(); ++index)
      EXPECT_EQ(again.findings[index].places, made.findings[index].places);
  });
  EXPECT_GT(traps, 2);
}

}  // namespace
}  // namespace underfoot::test
