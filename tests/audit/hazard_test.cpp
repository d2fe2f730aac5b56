// A corridor 1,536 units long leads from the start to an item. Levels are audited as the command does with no flags.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/maps.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string start = entity("info_player_start", "", {"origin", "64 64 24"});
const std::string item = entity("item_health", "", {"origin", "1470 64 16"});

std::vector<std::string> kinds_in(const std::string& text, const std::string& name = "level.map",
                                  std::vector<std::string> flags = {}) {
  const ScratchFolder folder;
  folder.write(name, text);
  folder.write("part.map", world(box({-256, -64, 0}, {0, 64, 64}) + box({96, -64, 0}, {256, 64, 88})));
  flags.insert(flags.begin(), {"audit", folder / name, "--json"});
  const Outcome outcome = run_underfoot(flags);
  const json report = json::parse(outcome.out);
  std::vector<std::string> kinds;
  for (const json& finding : report.at("findings")) kinds.push_back(finding["kind"]);
  EXPECT_EQ(outcome.status, kinds.empty() ? 0 : 1);
  return kinds;
}

std::vector<std::string> corridor_with(const std::string& brushes, const std::string& entities = "") {
  return kinds_in(world(shell({0, 0, 0}, {1536, 128, 192}) + brushes) + start + item + entities);
}

std::string hurt(const Vec3& min, const Vec3& max, const std::string& damage = "1000") {
  return entity("trigger_hurt", box(min, max), {"dmg", damage});
}

TEST(DefaultPlayer, FallsIntoAPitThatNoPathWouldChoose) {
  const std::string pit = box({0, 0, -200}, {1536, 128, 0}) + box({0, 128, -200}, {1536, 640, -160});
  EXPECT_THAT(kinds_in(world(pit) + start + item), ElementsAre("trap"));
  EXPECT_THAT(kinds_in(world(pit) + start + item, "level.map", {"--drop=0"}), ElementsAre("trap"));
  std::string stairs;
  for (int stair = 1; stair < 10; ++stair) stairs += box({0, 128, -160}, {128, 448 - 32 * stair, 16 * stair - 160});
  EXPECT_THAT(kinds_in(world(pit + stairs) + start + item), IsEmpty());
}

TEST(DefaultPlayer, OfAMapJumpsAsInQuake) {
  EXPECT_THAT(corridor_with(box({700, 0, 0}, {900, 128, 40})), IsEmpty());
  EXPECT_THAT(corridor_with(box({700, 0, 0}, {900, 128, 66})), ElementsAre("unreachable"));
  const auto over_a_gap = [](double width) {
    return kinds_in(world(box({0, 0, -16}, {600, 128, 0}) + box({600 + width, 0, -16}, {1536, 128, 0})) + start + item);
  };
  EXPECT_THAT(over_a_gap(180), IsEmpty());
  EXPECT_THAT(over_a_gap(300), ElementsAre("unreachable"));
}

TEST(DefaultPlayer, TakesAnItemThatHangsOverAGapOnlyIfItCanLandBeyondOrSteerBack) {
  for (const std::string keys : {"", "\"kill_height\" \"-500\"\n"}) {
    const auto over_a_gap = [&](double width, const std::string& x) {
      std::string text = world(keys + box({0, 0, -16}, {600, 128, 0}) + box({600 + width, 0, -16}, {1536, 128, 0}));
      return kinds_in(text.append(start).append(entity("item_health", "", {"origin", x + " 64 48"})));
    };
    EXPECT_THAT(over_a_gap(240, "790"), IsEmpty());
    EXPECT_THAT(over_a_gap(400, "790"), ElementsAre("unreachable"));
    EXPECT_THAT(over_a_gap(400, "680"), IsEmpty());
  }
}

TEST(DefaultPlayer, ReachesAnExitThatHangsPastTheLevelsEdge) {
  const auto with_exit_at = [](const std::string& x) {
    return kinds_in(world(box({0, 0, -16}, {600, 128, 0})) + start + entity("info_goal", "", {"origin", x + " 64 24"}));
  };
  EXPECT_THAT(with_exit_at("700"), IsEmpty());
  EXPECT_THAT(with_exit_at("900"), ElementsAre("unreachable"));
}

TEST(DefaultPlayer, OfAWorldJumpsAsTheAddonsDoes) {
  json level = json::parse(R"({"maps": [{"file": "part.map"}],
                               "marks": {"kill_height_m": 1, "start": [0, 2, -4], "points": {"far": [0, 2.75, 6]}}})");
  EXPECT_THAT(kinds_in(level.dump(), "world.json"), IsEmpty());
  level["agents"]["walker"] = json::object();
  EXPECT_THAT(kinds_in(level.dump(), "world.json"), ElementsAre("unreachable"));
}

TEST(DefaultPlayer, WithNoStartTheAuditFails) {
  EXPECT_THAT(kinds_in(world(box({0, 0, -16}, {1536, 128, 0}))), ElementsAre("no_start"));
}

TEST(Hazards, NoWayLeadsThroughWhatKills) {
  EXPECT_THAT(corridor_with(box({256, 0, 0}, {1280, 128, 12}, "*lava1")), ElementsAre("unreachable"));
  EXPECT_THAT(corridor_with("", hurt({700, 0, 0}, {716, 128, 192})), ElementsAre("unreachable"));
  EXPECT_THAT(corridor_with("", hurt({700, 0, 30}, {716, 128, 192})), ElementsAre("unreachable")) << "at the chest";
  const std::string shaft = box({0, 0, -16}, {1200, 128, 0}) + box({1200, 0, -600}, {1536, 128, -584});
  const std::string exit = entity("info_goal", "", {"origin", "1470 64 -560"});
  EXPECT_THAT(kinds_in(world(shaft) + start + exit), IsEmpty());
  EXPECT_THAT(kinds_in(world(shaft) + start + exit + hurt({1100, -400, -300}, {2400, 500, -290})),
              ElementsAre("unreachable"));
}

TEST(Hazards, ASafeWayPastOverOrUnderThemCounts) {
  EXPECT_THAT(corridor_with(box({256, 0, 0}, {1280, 64, 12}, "*lava1")), IsEmpty());
  EXPECT_THAT(corridor_with(box({700, 0, 0}, {748, 128, 4}, "*lava1")), IsEmpty()) << "it can be jumped";
  EXPECT_THAT(corridor_with("", hurt({700, 0, 80}, {716, 128, 192})), IsEmpty());
  EXPECT_THAT(corridor_with("", hurt({700, 0, 0}, {716, 128, 192}, "5")), IsEmpty()) << "it only hurts";
  EXPECT_THAT(corridor_with(box({256, 0, 0}, {1280, 128, 12}, "*water1")), IsEmpty());
}

}  // namespace
}  // namespace underfoot::test
