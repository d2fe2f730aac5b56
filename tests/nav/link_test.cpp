#include "nav/weld.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

const Vec3 low{-100, 0, 0};
const Vec3 high{150, 0, 128};
const std::string cliff = shell({-200, -100, 0}, {200, 100, 400}) + box({64, -100, 0}, {200, 100, 128});

std::string point(const std::string& name, const std::string& origin) {
  return entity("info_null", "", {"targetname", name, "origin", origin});
}

std::vector<LinkKind> kinds_on(const Path& path) {
  std::vector<LinkKind> kinds;
  kinds.reserve(path.links.size());
  for (const Path::Leg& leg : path.links) kinds.push_back(leg.kind);
  return kinds;
}

TEST(NavLinks, ADropGoesOneWayAndAJumpComesBack) {
  EXPECT_FALSE(Level(world(cliff), player(127)).joins(high, low));
  Level level(world(cliff), player(128, 127));
  EXPECT_EQ(kinds_on(level.path(high, low)), std::vector{LinkKind::drop});
  EXPECT_FALSE(level.joins(low, high));
  EXPECT_EQ(kinds_on(Level(world(cliff), player(0, 128)).path(low, high)), std::vector{LinkKind::jump});
}

TEST(NavLinks, AJumpIsMeasuredFromEdgeToEdge) {
  for_all(20, [](Random& random) {
    const Placing at{random.between(0, 360)};
    const double aside = random.chance(0.5) ? 0 : random.between(100, 140);
    const double rise = random.between(-24, 24);
    const std::string map =
        world(at.box({-200, 0, -64}, {0, 100, 0}) + at.box({64, aside, -64}, {200, aside + 100, rise}));
    const double gap = glm::length(Vec2(64, std::max(0.0, aside - 100)));
    EXPECT_TRUE(Level(map, player(0, 32, gap + 0.5)).joins(at({-100, 50, 0}), at({150, aside + 50, rise})))
        << aside << " " << rise;
    EXPECT_FALSE(Level(map, player(0, 32, gap - 0.5)).joins(at({-100, 50, 0}), at({150, aside + 50, rise})));
  });
}

TEST(NavLinks, AHoleIsDroppedThroughIfTheAgentFits) {
  for_all(40, [](Random& random) {
    const Placing at{random.between(0, 360)};
    for (const double half : {15.5, 16.5, random.between(16.5, 40)}) {
      const std::string deck =
          at.box({-200, -200, 100}, {-half, 200, 116}) + at.box({half, -200, 100}, {200, 200, 116}) +
          at.box({-half, -200, 100}, {half, -half, 116}) + at.box({-half, half, 100}, {half, 200, 116});
      EXPECT_EQ(Level(world(shell({-200, -200, 0}, {200, 200, 300}, at) + deck), player(200))
                    .joins({100, 0, 116}, {100, 0, 0}),
                half > 16)
          << half;
    }
  });
}

TEST(NavLinks, ACrackIsSteppedOver) {
  const auto crosses = [](double gap) {
    return Level(world(box({-200, -50, -64}, {0, 50, 0}) + box({gap, -50, -64}, {200, 50, 8}))).joins(low, {100, 0, 8});
  };
  for (const double gap : {0.001, 0.01, 0.1, 15.0}) EXPECT_TRUE(crosses(gap)) << gap;
  EXPECT_FALSE(crosses(17));
}

TEST(NavLinks, NoneGoesThroughWhatSplitTheFloor) {
  const std::string hall = shell({-200, -64, -200}, {200, 64, 200});
  const AgentProfile athlete = player(64, 40, 200);
  EXPECT_FALSE(Level(world(hall + box({-200, -64, -16}, {200, 64, 0}) + box({-16, -64, 0}, {16, 64, 48})), athlete)
                   .joins(low, {100, 0, 0}));
  const std::string pit = hall + box({-200, -64, -200}, {-48, 64, 0}) + box({48, -64, -200}, {200, 64, 0});
  EXPECT_TRUE(Level(world(pit), athlete).joins(low, {100, 0, 0}));
  for (const std::string& bar : {box({-1, -64, -200}, {1, 64, 48}), box({-1, -64, 40}, {1, 64, 200}),
                                 box({-1, -64, -200}, {1, -15, 200}) + box({-1, 15, -200}, {1, 64, 200})}) {
    EXPECT_FALSE(Level(world(pit + bar), athlete).joins(low, {100, 0, 0}));
  }
  Level gated(world(pit) + entity("func_door", box({-1, -64, -200}, {1, 64, 200})), athlete);
  EXPECT_TRUE(gated.joins(low, {100, 0, 0}));
  gated.set_shut(0, true);
  EXPECT_FALSE(gated.joins(low, {100, 0, 0}));
}

TEST(NavLinks, LiftsPadsTeleportersAndLaddersLeadUpACliff) {
  struct Case {
    LinkKind kind;
    bool two_way;
    std::string entities;
  };
  const std::string pad = box({-32, -32, 0}, {16, 32, 8}, "trigger");
  const std::vector<Case> cases{
      {LinkKind::lift, true, entity("func_plat", box({0, -32, 0}, {64, 32, 128}))},
      {LinkKind::lift, true, entity("func_plat", box({-2, -32, 120}, {62, 32, 128}), {"height", "128"})},
      {LinkKind::jump_pad, false, entity("trigger_push", pad, {"target", "top"}) + point("top", "80 0 220")},
      {LinkKind::jump_pad, false, entity("trigger_push", pad, {"angles", "-78 0 0", "speed", "60"})},
      {LinkKind::jump_pad, false,
       entity("trigger_push", box({8, -32, 0}, {56, 32, 8}), {"angle", "-1", "speed", "60"})},
      {LinkKind::teleporter, false, entity("trigger_teleport", pad, {"target", "Top"}) + point("top", "150 0 250")},
      {LinkKind::ladder, true, entity("func_ladder", box({60, -16, 0}, {64, 16, 128}))},
      {LinkKind::ladder, true, entity("func_ladder", box({60, -16, 0}, {64, 16, 200}))},
      {LinkKind::ladder, true, entity("func_detail", box({60, -16, 0}, {64, 16, 160}, "common/ladder"))},
      {LinkKind::custom, true,
       entity("nav_link", "", {"origin", "50 0 0", "target", "top"}) + point("top", "80 0 128")},
      {LinkKind::custom, false,
       entity("nav_link", "", {"origin", "50 0 0", "target", "top", "one_way", "1"}) + point("top", "80 0 128")},
  };
  for (const Case& one : cases) {
    SCOPED_TRACE(one.entities);
    Level level(world(cliff) + one.entities);
    EXPECT_EQ(level.warnings(), "");
    EXPECT_THAT(kinds_on(level.path(low, high)), testing::Contains(one.kind));
    EXPECT_EQ(level.joins(high, low), one.two_way);
    if (one.kind == LinkKind::teleporter) continue;
    // A ceiling over the lower floor blocks each of them.
    EXPECT_FALSE(Level(world(cliff + box({-200, -100, 90}, {64, 100, 100})) + one.entities).joins(low, high));
  }
  EXPECT_THAT(Level(world(cliff) + entity("trigger_teleport", pad, {"target", "gone"})).warnings(),
              HasSubstr("leads nowhere"));
}

TEST(NavLinks, ATriggerOnASillIsTouchedFromTheFloorToo) {
  Level level(world(cliff + box({-200, -100, 0}, {-140, 100, 32})) +
              entity("trigger_teleport", box({-180, -16, 32}, {-132, 16, 96}), {"target", "top"}) +
              point("top", "150 0 150"));
  EXPECT_TRUE(level.joins(low, high));
  EXPECT_TRUE(level.joins({-170, 50, 32}, high));
}

TEST(NavLinks, ATeleporterIsTakenWhenItIsShorterThanWalking) {
  Level level(world(shell({0, 0, 0}, {2000, 100, 128})) +
              entity("trigger_teleport", box({0, 0, 0}, {64, 100, 64}), {"target", "far"}) +
              point("far", "1900 50 24"));
  EXPECT_NEAR(level.path({200, 50, 0}, {1800, 50, 0}).length_m, 168 + 100, 0.01);
  EXPECT_NEAR(level.path({200, 50, 0}, {600, 50, 0}).length_m, 400, 0.01);
}

TEST(NavWeld, NoEdgeHasAThirdFaceAndFewPortalsBecomeLinks) {
  std::vector<std::string> maps{read_file(in_project("examples/keep/keep.map"))};
  for (const char* name : {"id_dm4", "lq_e0m1", "lqdm11", "lqdm13", "unv_plat23"}) {
    if (has_shared()) maps.push_back(read_file(in_shared(std::string("maps/") + name + ".map")));
  }
  for (const std::string& map : maps) {
    const Level level(map);
    const WeldedMesh welded = weld(*level.mesh);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (const WeldedMesh::Face& face : welded.faces) {
      for (std::size_t index = 0; index < face.corners.size(); ++index)
        ++uses[std::minmax(face.corners[index], face.corners[(index + 1) % face.corners.size()])];
    }
    EXPECT_THAT(uses, testing::Each(testing::Pair(testing::_, testing::Le(2))));
    EXPECT_LT(welded.links.size(), level.mesh->links.size() + level.mesh->polys.size() / 20 + 1);
  }
}

}  // namespace
}  // namespace underfoot::test
