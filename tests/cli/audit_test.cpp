#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/gltf.hpp"
#include "geometry/boundary.hpp"
#include "support/maps.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> kinds_of(const Outcome& outcome) {
  std::vector<std::string> kinds;
  const json report = json::parse(outcome.out);
  for (const json& finding : report.at("findings")) kinds.push_back(finding["kind"]);
  return kinds;
}

const std::string pit = world(box({-256, -128, -200}, {0, 128, 0}) + box({0, -128, -200}, {256, 128, -60})) +
                        entity("info_player_start", "", {"origin", "-100 0 24"});

TEST(AuditCli, ReportsForCiHaveEachFindingAndKeepNamesAsText) {
  const ScratchFolder folder;
  folder.write("pit.map", pit + entity("item_shells", "", {"origin", "0 0 -150", "targetname", "<script>&'\x01"}));
  const auto audit = [&](const std::string& junit) {
    return run_underfoot(
        {"audit", folder / "pit.map", "--html", folder / "pit.html", "--junit", folder / junit, "--json"});
  };
  const Outcome failed = audit("pit.xml");
  EXPECT_THAT(kinds_of(failed), ElementsAre("trap", "unreachable"));
  const json route = json::parse(failed.out)["findings"][0]["route"];
  EXPECT_EQ(route["points"][0], json({-100, 0, 0}));
  EXPECT_EQ(route["legs"][0]["kind"], "drop");
  EXPECT_THAT(folder.read("pit.xml"), testing::AllOf(HasSubstr(R"(failures="2")"), HasSubstr(R"(<failure type="trap")"),
                                                     HasSubstr(R"(name="soft_lock"></testcase>)")));
  EXPECT_THAT(folder.read("pit.html"),
              HasSubstr(R"(<section id="finding-2"><img alt="Close up" src="data:image/png;base64,iVBOR)"));
  for (const char* file : {"pit.xml", "pit.html"})
    EXPECT_THAT(folder.read(file),
                testing::AllOf(HasSubstr("&#60;script&#62;&#38;&#39; "), testing::Not(HasSubstr("<script"))));
  EXPECT_EQ(audit("pit.html").status, 2);
  EXPECT_EQ(audit("pit.map").status, 2);
}

TEST(AuditCli, AFaultFailsInTheMapsOwnUnitsUntilItIsAccepted) {
  const ScratchFolder folder;
  folder.write("pit.map", pit);
  const auto audit = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"audit", folder / "pit.map", "--drop", "100", "--json"});
    return run_underfoot(more);
  };
  const Outcome failed = audit({"--png", folder / "pit.png"});
  EXPECT_EQ(failed.status, 1);
  const json finding = json::parse(failed.out)["findings"].at(0);
  EXPECT_EQ(finding["kind"], "trap");
  EXPECT_EQ(finding["severity"], "error");
  EXPECT_EQ(finding["agent"], "default");
  EXPECT_EQ(finding["at"], (json{136, 0, -60}));
  EXPECT_TRUE(folder.read("pit.png").starts_with("\x89PNG"));

  for (const std::string& accepted :
       {failed.out, std::string("\xEF\xBB\xBF[{\"Kind\": \"TRAP\", \"at\": [120, 9, -60]}]\r\n")}) {
    folder.write("accepted.json", accepted);
    const Outcome passed = audit({"--accept", folder / "accepted.json"});
    EXPECT_EQ(passed.status, 0);
    EXPECT_EQ(json::parse(passed.out)["findings"].at(0)["accepted"], true);
  }
  folder.write("accepted.json", R"([{"kind": "trap", "at": [900, 0, -60]}])");
  const Outcome missed = audit({"--accept", folder / "accepted.json"});
  EXPECT_EQ(missed.status, 1);
  EXPECT_THAT(missed.err, HasSubstr("accepted.json: [0]: no finding matches"));

  for (const char* mend : {"--goal=100,0,-50", "--kill-height=-50", "--jump-height=80"})
    EXPECT_THAT(kinds_of(audit({mend})), IsEmpty()) << mend;
  EXPECT_THAT(kinds_of(audit({"--from=100,0,-50"})), ElementsAre("unreachable"));
  for (const char* bad : {"--from=900,0,0", "--shut=none", "--compare=stp=3", "--compare=step=", "--compare=drop=3",
                          "--region=0,0,9,9", "--agent=ogre"})
    EXPECT_EQ(audit({bad}).status, 2) << bad;
}

TEST(AuditCli, AStartThatNeedNotBeReachedIsStillTheStart) {
  const ScratchFolder folder;
  folder.write("pit.map", pit.substr(0, pit.rfind('}')) + "\"reachable\" \"0\"\n}\n");
  EXPECT_THAT(kinds_of(run_underfoot({"audit", folder / "pit.map", "--drop", "100", "--json"})), ElementsAre("trap"));
}

TEST(AuditCli, AMapsKillHeightHoldsOnlyUnderThatMap) {
  const ScratchFolder folder;
  folder.write("pit.map", pit + entity("func_wall", shell({-256, -128, -200}, {256, 128, 128})));
  folder.write("tower.map", world("\"kill_height\" \"-64\"\n" + box({-64, -64, -16}, {64, 64, 0})));
  const auto kinds_with_tower_at = [&](int z) {
    const json maps{{{"file", "pit.map"}, {"at", {0, 7, 0}}}, {{"file", "tower.map"}, {"at", {0, 40, z}}}};
    folder.write("world.json", json{{"maps", maps}, {"agents", {{"hero", {{"drop_m", 3}}}}}}.dump());
    const Outcome outcome = run_underfoot({"audit", folder / "world.json", "--step", "0.4", "--json"});
    EXPECT_THAT(json::parse(outcome.out)["warnings"], IsEmpty());
    return kinds_of(outcome);
  };
  EXPECT_THAT(kinds_with_tower_at(100), ElementsAre("trap"));
  EXPECT_THAT(kinds_with_tower_at(7), IsEmpty());
}

TEST(AuditCli, AWarningPassesAndAComparisonNamesWhatIsGained) {
  const ScratchFolder folder;
  folder.write("riser.map", world(box({-256, -128, -16}, {0, 128, 0}) + box({0, -128, -16}, {256, 128, 19})));
  const Outcome outcome = run_underfoot({"audit", folder / "riser.map", "--from=-99,0,0", "--jump-height=0",
                                         "--jump-distance=0", "--compare", "step=24", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(kinds_of(outcome), ElementsAre("ambiguous_rise"));
  EXPECT_EQ(json::parse(outcome.out)["comparison"]["gained"],
            json::parse(R"([{"at": [128, 0, 19], "area": 65536, "subject": "", "count": 1}])"));
}

TEST(AuditCli, TheStarterWorldHasNoFindings) {
  const Outcome outcome = run_underfoot({"audit", in_project("godot/addons/underfoot/starter/world.json"), "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(kinds_of(outcome), testing::IsEmpty());
}

/// Flat ground with blocks, which are drawn 2 m wide and `height_m` tall.
struct Blocks {
  double height_m = 1;
  double solid_width_m = 2;
  bool is_barrier = false;
  int budget = 1000;

  [[nodiscard]] json findings() const {
    const ScratchFolder folder;
    const Mesh mesh = triangles_of({transformed(box_polytope({2, height_m, 2}), {.origin = {0, height_m / 2, 0}})});
    folder.write("kit/block.glb", write_glb(std::vector{Model{"block", {{flat_shaded(mesh)}}}}));
    folder.write(
        "kit/block.piece.json",
        json{{"class", "rock"},
             {"barrier", is_barrier},
             {"collision", {{{"shape", "box"}, {"size", {solid_width_m, height_m, 2}}, {"at", {0, height_m / 2, 0}}}}}}
            .dump());
    folder.write("world.json", fmt::format(R"({{"marks": {{"start": [0, 0]}}, "agents": {{"hero": {{}}}}, "scatter": {{
        "exclusions": {{"shape": "circle", "at": [0, 0], "radius_m": 4}},
        "classes": {{"rock": {{"scale": 1, "budget": {{"count": {}, "within_m": 30}}}}}}}}}})",
                                           budget));
    const Outcome outcome = run_underfoot({"audit", folder / "world.json", "--region=-60,-60,60,60", "--json"});
    return json::parse(outcome.out).at("findings");
  }
};

TEST(AuditCli, EachKindOfPieceIsOneFinding) {
  EXPECT_THAT(Blocks{.is_barrier = true}.findings(), IsEmpty());
  for (const auto& [blocks, kind] : {std::pair{Blocks{.height_m = 0.3, .is_barrier = true}, "weak_barrier"},
                                     {Blocks{.height_m = 0.52}, "ambiguous_rise"},
                                     {Blocks{.solid_width_m = 4}, "collision_mismatch"},
                                     {Blocks{.solid_width_m = 0.5}, "collision_mismatch"},
                                     {Blocks{.budget = 5}, "over_budget"}}) {
    const json findings = blocks.findings();
    ASSERT_EQ(findings.size(), 1) << kind;
    EXPECT_EQ(findings[0]["kind"], kind);
    EXPECT_EQ(findings[0]["agent"], "hero");
    EXPECT_EQ(findings[0]["subject"], blocks.budget == 5 ? "rock" : "block");
    EXPECT_EQ(findings[0]["count"] > 20, blocks.budget != 5) << kind;
  }
}

}  // namespace
}  // namespace underfoot::test
