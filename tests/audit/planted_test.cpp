// Each fault is planted in a level that is turned and moved at random, and then mended.

#include <fmt/format.h>

#include "audit/audit.hpp"
#include "pipeline/level_file.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot::test {
namespace {

using testing::IsEmpty;

/// A yard of 1,024 by 512 units in two halves, with the start in the western one.
struct Yard {
  Placing placing;
  std::string brushes;
  std::string entities;
  AgentProfile agent = player();
  ShutGates shut{};
  bool is_tiled = false;

  explicit Yard(Random& random)
      : placing{random.between(0, 360),
                {random.between(-900, 900), random.between(-900, 900), random.between(-200, 200)}},
        is_tiled(random.chance(0.5)) {
    add({-512, -256, -256}, {0, 256, 0});
    point("info_player_start", {-400, 0, 24});
  }

  void add(const Vec3& min, const Vec3& max) { brushes += placing.box(min, max); }
  void add_east(double height) { add({0, -256, -256}, {512, 256, height}); }

  void point(const std::string& class_name, const Vec3& at) {
    const Vec3 origin = placing(at);
    entities += entity(class_name, "", {"origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z)});
  }

  void add_doorway(double width) {
    add_east(0);
    add({0, -256, 0}, {16, 40 - width / 2, 128});
    add({0, 40 + width / 2, 0}, {16, 256, 128});
  }

  [[nodiscard]] Audit audited(const std::optional<AgentProfile>& other = {}) const {
    Progress progress;
    LoadedLevel level =
        load_played_level("yard.map", {}, MemoryFiles{{"yard.map", world(brushes) + entities}}, progress);
    // Tiles of 5 m cut through every fault.
    if (is_tiled) level.solids.ground = Ground(Heightfield({2, 2, -500}, Rect::around({-900, -900}, 50)));
    Rect bounds = bounds_of({.scenes = level.solids.scenes});
    AuditSettings settings{{agent}, other.has_value(), shut};
    settings.play = level.play.value();
    if (other) settings.agents.push_back(*other);
    return audit(level_of(level.solids, bounds, 5), level.marks, settings, progress);
  }

  /// Each finding as its kind, with its place if that is not in the box.
  [[nodiscard]] std::vector<std::string> found(const Box& where = {}) const {
    std::vector<std::string> kinds;
    for (const Finding& finding : audited().findings) {
      const Vec3 at = Placing{-placing.angle_deg}(quake.to_map(finding.at()) - placing.offset);
      kinds.push_back(std::string(name_of(finding.kind)) +
                      (where.grown(0.1).touches({at, at}) ? "" : fmt::format(" at {} {} {}", at.x, at.y, at.z)));
      EXPECT_FALSE(finding.remedy.empty());
    }
    return kinds;
  }
};

auto is_only(const std::string& kind) { return testing::ElementsAre(kind); }

TEST(Planted, ABarrierThatCanBeSteppedOrJumpedOntoIsWeak) {
  for_all(12, [](Random& random) {
    Yard yard(random);
    yard.add_east(0);
    const bool jumps = random.chance(0.5);
    if (jumps) yard.agent = player(100, 40, 64);
    const auto with_fence = [&](double height) {
      Yard fenced = yard;
      fenced.entities += entity("func_wall", yard.placing.box({0, -256, 0}, {8, 256, height}), {"barrier", "1"});
      return fenced.found({{0, -256, height}, {8, 256, height}});
    };
    EXPECT_THAT(with_fence(jumps ? random.between(22, 39) : random.between(1, 16)), is_only("weak_barrier"));
    EXPECT_THAT(with_fence(jumps ? 48 : 22), IsEmpty());
  });
}

TEST(Planted, ACrateBesideATallBarrierWeakensItThere) {
  for_all(6, [](Random& random) {
    Yard yard(random);
    yard.entities += entity("func_wall", yard.placing.box({-16, -256, 0}, {0, 256, 30}), {"barrier", "1"});
    EXPECT_THAT(yard.found(), IsEmpty());
    yard.add({-80, 100, 0}, {-16, 164, 15});
    EXPECT_THAT(yard.found({{-16, 100, 30}, {0, 164, 30}}), is_only("weak_barrier"));
  });
}

TEST(Planted, APitIsOneTrapUntilItHasAWayOutAGoalOrSomethingThatKills) {
  for_all(8, [](Random& random) {
    Yard yard(random);
    yard.add_east(-60);
    yard.add({200, -100, -60}, {300, 0, -50});
    yard.agent = player(random.chance(0.5) ? 100 : 0);
    EXPECT_THAT(yard.found({{0, -256, -60}, {512, 256, -50}}), is_only("trap"));

    std::array<Yard, 4> mended{yard, yard, yard, yard};
    for (int stair = 1; stair <= 3; ++stair) mended[0].add({0, 100, -60}, {128 - 32 * stair, 200, -60 + 15 * stair});
    mended[1].point("info_goal", {400, 100, -40});
    mended[2].entities += entity("trigger_hurt", yard.placing.box({400, 0, -60}, {500, 100, -50}));
    mended[3].brushes = fmt::format("\"kill_height\" \"{}\"\n", yard.placing.offset.z - 1000) + yard.brushes;
    for (const Yard& one : mended) EXPECT_THAT(one.found(), IsEmpty()) << &one - mended.data();
  });
}

TEST(Planted, ACraterThatAnAgentSlidesIntoIsATrapUntilItsSidesAreGentle) {
  for_all(4, [](Random& random) {
    const Vec2 middle(random.between(12, 20), random.between(12, 20));
    const auto findings_with = [&](double gradient, double drop_m) {
      Grid<float> heights(65, 65, 0);
      for (int row = 0; row < 65; ++row) {
        for (int column = 0; column < 65; ++column) {
          const double out_m = glm::distance(Vec2(column, row) / 2.0, middle);
          heights.at(column, row) = static_cast<float>(std::clamp((out_m - 3) * gradient, 0.0, 2.5));
        }
      }
      const Rect bounds{{0, 0}, {32, 32}};
      Progress progress;
      return audit(level_of({Ground(Heightfield(std::move(heights), bounds))}, bounds, 16),
                   {.start = Mark{"", {2, 3, 2}}, .kill_height_m = -9}, {{AgentProfile{.drop_m = drop_m}}}, progress)
          .findings;
    };
    const std::vector<Finding> findings = findings_with(1.6, 3);
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].kind, FindingKind::trap);
    EXPECT_LT(glm::distance(findings[0].at(), Vec3(middle.x, 0, middle.y)), 3.5);
    EXPECT_THAT(findings_with(1.6, 0), testing::SizeIs(1)) << "a body slides, whatever its paths would choose";
    EXPECT_THAT(findings_with(0.5, 3), IsEmpty());
  });
}

TEST(Planted, AHoleInAWalledYardLeadsOutOfTheWorld) {
  for_all(4, [](Random& random) {
    Yard yard(random);
    yard.is_tiled = false;
    yard.add_east(0);
    EXPECT_THAT(yard.found(), IsEmpty()) << "a yard with no walls is meant to float";
    for (const double x : {-528, 512}) yard.add({x, -272, -16}, {x + 16, 272, 128});
    yard.add({-512, -272, -16}, {512, -256, 128});
    yard.add({-512, 256, -16}, {100, 272, 128});
    yard.add({148, 256, -16}, {512, 272, 128});
    EXPECT_THAT(yard.found({{100, 256, 0}, {148, 280, 0}}), is_only("out_of_world"));
    yard.add({100, 256, -16}, {124, 272, 128});
    EXPECT_THAT(yard.found(), IsEmpty());
  });
}

TEST(Planted, AnItemInWhatKillsIsUnreachable) {
  for_all(4, [](Random& random) {
    Yard yard(random);
    yard.add_east(0);
    yard.point("item_health", {300, 0, 20});
    EXPECT_THAT(yard.found(), IsEmpty());
    yard.entities += entity("trigger_hurt", yard.placing.box({260, -40, 0}, {340, 40, 64}));
    EXPECT_THAT(yard.found({{300, 0, 20}, {300, 0, 20}}), is_only("unreachable"));
  });
}

TEST(Planted, ATeleporterIntoAClosedCellIsATrapAndItsDoorCountsAsOpenUnlessShut) {
  for_all(6, [](Random& random) {
    Yard yard(random);
    yard.add_doorway(64);
    yard.entities += entity("func_door", yard.placing.box({0, 8, 0}, {16, 72, 128}), {"targetname", "Cell"});
    yard.entities += entity("trigger_teleport", yard.placing.box({-500, 200, 0}, {-450, 250, 64}), {"target", "in"});
    const Vec3 exit = yard.placing({450, -200, 30});
    yard.entities +=
        entity("info_null", "", {"targetname", "in", "origin", fmt::format("{} {} {}", exit.x, exit.y, exit.z)});
    EXPECT_THAT(yard.found(), IsEmpty());
    yard.shut = {"cell"};
    EXPECT_THAT(yard.found({{16, -256, 0}, {512, 256, 0}}), is_only("trap"));
  });
}

TEST(Planted, ItemsAndSpawnsWithNoWayToThemAreOneFindingForEachPlace) {
  for_all(8, [](Random& random) {
    Yard yard(random);
    yard.point("weapon_nailgun", {300, 50, 60});
    yard.point("info_player_deathmatch", {400, -50, 64});
    yard.point("item_health", {-200, 250, 0});
    yard.point("light", {300, 0, 100});
    Yard mended = yard;
    yard.add_east(30);
    EXPECT_THAT(yard.found({{300, 50, 60}, {300, 50, 60}}), is_only("unreachable"));
    EXPECT_EQ(yard.audited().findings.at(0).count, 2);
    mended.add_east(12);
    EXPECT_THAT(mended.found(), IsEmpty());
    mended.point("item_armor1", {-200, 0, -100});
    EXPECT_THAT(mended.found({{-200, 0, -100}, {-200, 0, -100}}), is_only("unreachable")) << "it is inside the floor";
  });
}

TEST(Planted, ARiserNearTheStepIsAWarningOnlyWhereItDecides) {
  for_all(10, [](Random& random) {
    const Yard bare(random);
    const double height = random.between(16.3, 19.7);
    Yard yard = bare;
    yard.add_east(height);
    EXPECT_THAT(yard.found({{0, -256, height}, {0, 256, height}}), is_only("ambiguous_rise"));
    yard.add({-64, 100, 0}, {0, 200, 9});
    EXPECT_THAT(yard.found(), IsEmpty()) << "there is a sure way round";
    for (const double clear : {16.1, 19.9}) {
      Yard mended = bare;
      mended.add_east(clear);
      EXPECT_THAT(mended.found(), IsEmpty());
    }
    Yard flight = bare;
    for (int stair = 0; stair < 6; ++stair) flight.add({40 * stair, -256, -256}, {512, 256, height * (stair + 1)});
    EXPECT_THAT(flight.found({{0, -256, height}, {0, 256, height}}), is_only("ambiguous_rise"));
    Yard pit = bare;
    pit.agent = player(100);
    pit.add_east(-std::min(height, 17.9));
    EXPECT_THAT(pit.found({{0, -256, 0}, {0, 256, 0}}), is_only("ambiguous_rise")) << "it decides the way back";
  });
}

TEST(Planted, APassageNearTheWidthIsAWarningOnlyWhereItDecides) {
  for_all(10, [](Random& random) {
    const Yard bare(random);
    Yard yard = bare;
    yard.add_doorway(random.between(29, 35));
    EXPECT_THAT(yard.found({{-4, 39, 0}, {20, 41, 0}}), is_only("tight_gap"));
    yard.add({-64, 256, -16}, {80, 320, 0});
    EXPECT_THAT(yard.found(), IsEmpty()) << "there is a sure way round";
    for (const double clear : {28.6, 35.4}) {
      Yard mended = bare;
      mended.add_doorway(clear);
      EXPECT_THAT(mended.found(), IsEmpty());
    }
  });
}

TEST(Planted, AComparisonGivesTheGroundThatATallerStepOpensAndAWiderBodyLoses) {
  for_all(6, [](Random& random) {
    Yard yard(random);
    yard.add_east(24);
    AgentProfile other = yard.agent;
    other.step_m = 1;
    const Comparison taller = yard.audited(other).comparison.value();
    ASSERT_EQ(taller.gained.size(), 1);
    EXPECT_NEAR(taller.gained[0].area_m2, 16 * 16, 0.5);
    EXPECT_NEAR(quake.to_map(taller.gained[0].at).z, yard.placing.offset.z + 24, 0.01);
    EXPECT_THAT(taller.lost, IsEmpty());

    Yard doored(random);
    doored.add_doorway(40);
    other = doored.agent;
    other.radius_m = 0.75;
    const Comparison wider = doored.audited(other).comparison.value();
    ASSERT_EQ(wider.lost.size(), 1);
    EXPECT_NEAR(wider.lost[0].area_m2, 15 * 16, 8);
    EXPECT_THAT(wider.gained, IsEmpty());
  });
}

}  // namespace
}  // namespace underfoot::test
