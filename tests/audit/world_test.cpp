// Audits of terrain: its keys and locks, its water and its edge, and what spares measuring it.

#include <fmt/format.h>

#include <set>

#include "audit/audit.hpp"
#include "audit/crossing.hpp"
#include "audit/reached_ground.hpp"
#include "audit/tile_surveys.hpp"
#include "pipeline/level_file.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> kinds_of(const Audit& audit) {
  std::vector<std::string> kinds;
  kinds.reserve(audit.findings.size());
  for (const Finding& finding : audit.findings) kinds.emplace_back(name_of(finding.kind));
  return kinds;
}

/// A strip of land from x 0 to 100, with the start at one end and a goal at the other.
Audit strip_with(const std::string& marks, const std::string& layers = "", const std::string& agent = "{}") {
  const std::string world = fmt::format(
      R"({{"ground": {{"kind": "generated", "form": "land", "size_m": [100, 20], "origin_m": [0, 0], "layers": [
             {{"kind": "flatten", "points": [[-9, -9], [109, -9], [109, 29], [-9, 29]], "height_m": 10}}{}]}},
           "scatter": {{"kit": "kit"}}, "agents": {{"one": {}}},
           "marks": {{"start": [5, 10], "goals": {{"exit": [95, 10]}}{}}}}})",
      layers, agent, marks);
  Progress progress;
  const LoadedLevel level =
      load_played_level("world.json", {}, MemoryFiles{{"world.json", world}, {"kit/none", ""}}, progress);
  return audit(level_of(level.solids, level.bounds(), 32), level.marks,
               {.agents = level.agents, .play = level.play.value()}, progress);
}

std::string gate(int x, const std::string& needs) {
  return fmt::format(R"("gate {0}": {{"at": [{0}, 10], "size_m": [1, 6, 30], "needs": {1}}})", x, needs);
}

std::vector<std::string> stops_of(const AuditRoute& route) {
  std::vector<std::string> names;
  for (const AuditRoute::Leg& leg : route.legs) {
    if (leg.move == Move::touch) names.push_back(leg.name);
  }
  return names;
}

TEST(WorldAudit, KeysOpenLocksInAnOrderThatTheRouteFollows) {
  const auto with = [](int gold_x, const std::string& last) {
    return strip_with(fmt::format(R"(, "kill_height_m": 0,
        "keys": {{"gold": [{}, 4], "spare": [8, 18], "lever": {{"at": [10, 10], "needs": "Silver"}}, "silver": [50, 16]}},
        "locks": {{{}, {}}})",
                                  gold_x, gate(40, R"("gold")"), last));
  };
  const Audit fine = with(20, gate(70, R"(["lever", "gold"])"));
  EXPECT_THAT(kinds_of(fine), IsEmpty());
  EXPECT_THAT(stops_of(fine.routes.at(0).route), ElementsAre("gold", "silver", "lever", "exit"));
  EXPECT_THAT(fine.routes[0].route.legs.at(0).opens, ElementsAre("gate 40"));
  EXPECT_THAT(stops_of(with(20, R"("exit": {"needs": ["lever", "spare", "silver"], "count": 2})").routes.at(0).route),
              testing::IsSupersetOf({"gold", "silver", "exit"}));

  const Audit shut = with(45, gate(70, R"("lever")"));
  EXPECT_THAT(kinds_of(shut), ElementsAre("unreachable", "locked"));
  EXPECT_THAT(shut.routes, IsEmpty());
  EXPECT_NEAR(shut.findings.at(1).route.points.back().x, 39.1, 0.05) << "it leads up to the gate";
  EXPECT_THAT(kinds_of(with(20, R"("exit": {"needs": "other"}, "other": {"needs": "exit"})")),
              testing::Contains("locked"));
  EXPECT_THAT(error_of([&] { with(20, gate(70, R"("levr")")); }), HasSubstr("lever"));
}

TEST(WorldAudit, AKeyLeftAboveACliffIsASoftLockWhoseRoutePassesItBy) {
  const std::string cliff =
      R"(, {"kind": "flatten", "points": [[30, -9], [109, -9], [109, 29], [30, 29]], "height_m": 4, "blend_m": 0})";
  const Audit made =
      strip_with(R"(, "kill_height_m": 0, "keys": {"gold": [20, 4]}, "locks": {)" + gate(70, R"("gold")") + "}", cliff);
  ASSERT_THAT(kinds_of(made), ElementsAre("soft_lock"));
  EXPECT_THAT(stops_of(made.findings[0].route), IsEmpty());
  EXPECT_GT(made.findings[0].route.points.back().x, 30);
  EXPECT_THAT(stops_of(made.routes.at(0).route), ElementsAre("gold", "exit"));
}

TEST(WorldAudit, OnlyASwimmerCrossesALakeAndDivesInIt) {
  const std::string lake =
      R"(, {"kind": "lake", "points": [[30, -30], [70, -30], [70, 50], [30, 50]], "level_m": 9.8, "depth_m": 4})";
  const std::string marks = R"(, "kill_height_m": 0, "points": {"pearl": [50, 10]})";
  EXPECT_THAT(kinds_of(strip_with(marks, lake)), ElementsAre("unreachable", "unreachable"));
  EXPECT_THAT(kinds_of(strip_with(marks, lake, R"({"swims": true})")), IsEmpty());
}

TEST(WorldAudit, AnEdgeOrAHoleWithNoKillHeightLeadsOutOfTheWorld) {
  const Audit made = strip_with("", R"(, {"kind": "hole", "points": [[48, 8], [52, 8], [52, 12], [48, 12]]})");
  ASSERT_THAT(kinds_of(made), ElementsAre("out_of_world"));
  EXPECT_FALSE(made.findings[0].fails());
  EXPECT_EQ(made.findings[0].count, 2);
  EXPECT_LT(glm::distance(made.findings[0].at(), Vec3(50, 10, 10)), 5) << "the hole comes first";
}

TEST(WorldAudit, AGullyIsAWayOutOfAHollowUnlessABeamOrACliffEndsIt) {
  // A hollow at x 4 to 8, with a crease that leads up from it along z 16 between slopes of 63°.
  const auto is_trap = [](double cliff_m, bool has_beam) {
    Grid<float> heights(33, 33);
    for (int row = 0; row < 33; ++row) {
      for (int column = 0; column < 33; ++column) {
        const double crease_m = std::max(column - 8, 0) * 0.4 + (column > 12 ? cliff_m : 0);
        const double aside_m =
            column <= 8 ? std::max(std::abs(row - 16), std::abs(column - 6)) - 2 : std::abs(row - 16);
        heights.at(column, row) = static_cast<float>(std::min(crease_m + 2 * std::max(aside_m, 0.0), 6.0));
      }
    }
    const Heightfield ground(std::move(heights), {{0, 0}, {32, 32}});
    NavScene beam;
    if (has_beam) beam.solids.push_back({transformed(box_polytope({0.3, 8, 6}), {.origin = {10.5, 5.9, 16}})});
    Progress progress;
    const TiledLevel level =
        level_of({.ground = Ground(ground), .scenes = {std::make_shared<const NavScene>(beam)}}, ground.bounds(), 64);
    return kinds_of(audit(level, {.start = Mark{"", {30, 7, 3}}, .kill_height_m = -9}, {{AgentProfile()}}, progress)) ==
           std::vector<std::string>{"trap"};
  };
  EXPECT_FALSE(is_trap(0, false));
  EXPECT_TRUE(is_trap(2, false));
  EXPECT_TRUE(is_trap(0, true));
}

/// Hills that are steep in places, on samples 2 m apart.
Heightfield hills(Random& random) {
  const Vec3 phases(random.between(0, 6), random.between(0, 6), random.between(0, 6));
  Grid<float> heights(49, 49);
  for (int row = 0; row < 49; ++row) {
    for (int column = 0; column < 49; ++column)
      heights.at(column, row) =
          static_cast<float>(5 * std::sin(column * 0.31 + phases.x) + 5 * std::sin(row * 0.27 + phases.y) +
                             std::sin((column + row) * 0.5 + phases.z));
  }
  return {std::move(heights), {{0, 0}, {96, 96}}};
}

/// The x of each mark that cannot be reached.
std::set<double> stranded(const Audit& audit) {
  std::set<double> places;
  for (const Finding& finding : audit.findings) {
    if (finding.kind != FindingKind::unreachable) continue;
    for (const Vec3& at : finding.places) places.insert(at.x);
  }
  return places;
}

bool meets_any(const AuditRoute& route, const NavScene& boxes) {
  std::vector<Vec3> knees = route.points;
  for (Vec3& knee : knees) knee.y += 0.7;
  return std::ranges::any_of(boxes.solids, [&](const Solid& box) {
    return passes_through(knees, bounds_of(std::get<Polytope>(box.shape).points));
  });
}

TEST(WorldAudit, TerrainAndScatteredRocksGiveTheReachThatMeasuringAllOfThemDoes) {
  int unreached = 0;
  for_all(16, [&](Random& random) {
    const Heightfield ground = hills(random);
    NavScene rocks;
    Marks marks{.kill_height_m = -50};
    for (int index = 0; index < 60; ++index) {
      const Vec2 at = random.within({{4, 4}, {92, 92}});
      const Vec3 size(random.between(0.4, 3), random.between(1, 6), random.between(0.4, 3));
      rocks.solids.push_back({.shape = transformed(box_polytope(size), {.origin = {at.x, ground.at(at).height, at.y}}),
                              .is_scattered = true});
    }
    for (int index = 0; index < 12; ++index) {
      const Vec2 at = random.within({{4, 4}, {92, 92}});
      marks.points.push_back({std::to_string(index), {at.x, ground.at(at).height + 4, at.y}});
    }
    const AgentProfile agent = random.chance(0.5) ? addon_player() : AgentProfile();
    Progress progress;
    const TiledLevel level =
        level_of({.ground = Ground(ground), .scenes = {std::make_shared<const NavScene>(rocks)}}, ground.bounds(), 32);
    marks.start = marks.points[0];
    Audit quick;
    for (const Mark& start : marks.points) {
      marks.start = start;
      quick = audit(level, marks, {{agent}}, progress);
      if (quick.reached_m2[0] > 500) break;
    }
    const Audit whole = audit(as_one_tile(whole_scene(level, ground.bounds())), marks, {{agent}}, progress);
    EXPECT_NEAR(quick.reached_m2[0], whole.reached_m2[0], 0.04 * whole.reached_m2[0]);
    EXPECT_EQ(stranded(quick), stranded(whole));
    unreached += static_cast<int>(stranded(whole).size());
    for (const Finding& finding : quick.findings) EXPECT_FALSE(meets_any(finding.route, rocks));
  });
  EXPECT_GT(unreached, 5);
}

TEST(WorldAudit, AfterAnEditOnlyItsTilesAreSurveyedAndTheAuditIsAsAFreshOne) {
  for_all(4, [](Random& random) {
    const Heightfield ground(Grid<float>(97, 97, 0), {{0, 0}, {96, 96}});
    const auto cache = std::make_shared<SurveyCache>();
    Marks marks{Mark{"start", {2, 0, 2}}, {{"coin", {80, 0, 80}}}};
    NavScene scene;
    for (int edit = 0; edit < 6; ++edit) {
      const Vec2 at = random.within({{8, 8}, {88, 88}});
      if (edit % 2 == 0) scene.solids.push_back({transformed(box_polytope({4, 6, 4}), {.origin = {at.x, 0, at.y}})});
      if (edit % 2 == 0) marks.points[0].at = {at.x, 3, at.y};
      if (edit % 2 == 1) marks.points[0].at.x += 4;
      const TiledLevel level = level_of({.ground = Ground(ground), .scenes = {std::make_shared<const NavScene>(scene)}},
                                        ground.bounds(), 12);
      Progress progress;
      const std::size_t before = cache->surveyed();
      const Audit kept = audit(level, marks, {.agents = {AgentProfile()}, .cache = cache}, progress);
      const Audit fresh = audit(level, marks, {{AgentProfile()}}, progress);
      EXPECT_LE(cache->surveyed() - before, edit == 0 ? 64 : 8);
      EXPECT_EQ(kinds_of(kept), kinds_of(fresh));
      EXPECT_EQ(kept.ground->reach, fresh.ground->reach);
      EXPECT_EQ(kept.reached_m2, fresh.reached_m2);
      if (edit == 0) {
        EXPECT_THAT(kinds_of(kept), ElementsAre("unreachable", "out_of_world"));
      }
    }
  });
}

}  // namespace
}  // namespace underfoot::test
