#include <nlohmann/json.hpp>

#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string keep = in_project("examples/keep/keep.map");

TEST(NavCli, ReportsPatchesInTheMapsOwnUnitsAndAxes) {
  const ScratchFolder folder;
  folder.write("slab.map", world(box({10, 20, -16}, {110, 70, 3})));
  const json report = json::parse(run_underfoot({"nav", folder / "slab.map", "--json"}).out);
  ASSERT_EQ(report["patches"].size(), 1);
  EXPECT_THAT(report["patches"][0]["polygon"].get<std::vector<json>>(),
              testing::UnorderedElementsAre(json{10, 20, 3}, json{110, 20, 3}, json{110, 70, 3}, json{10, 70, 3}));
  EXPECT_TRUE(report["patches"][0]["headroom"].is_null());
  EXPECT_EQ(report["links"], json::array());
  EXPECT_EQ(report["warnings"], json::array());
}

TEST(NavCli, TheExampleIsWalkedFromItsCellarToItsTowerAndSavedNavigationGivesTheSamePath) {
  const ScratchFolder folder;
  const Outcome saved = run_underfoot({"nav", keep, "-o", folder / "keep.ufnav", "--png", folder / "keep.png"});
  EXPECT_EQ(saved.status, 0);
  EXPECT_EQ(saved.err, "");
  EXPECT_TRUE(folder.read("keep.png").starts_with("\x89PNG"));
  const auto path = [&](const std::string& input, std::vector<std::string> more) {
    more.insert(more.begin(), {"path", input, "--from=-640,-64,-104", "--to=384,320,344", "--json"});
    return run_underfoot(more);
  };
  const Outcome direct = path(keep, {});
  EXPECT_EQ(direct.status, 0);
  EXPECT_GT(json::parse(direct.out)["length"], 1500);
  EXPECT_EQ(path(folder / "keep.ufnav", {}).out, direct.out);
  EXPECT_EQ(path(folder / "keep.ufnav", {"--radius", "12"}).out, path(keep, {"--radius=12"}).out);
  for (const std::vector<std::string>& flags : {std::vector<std::string>{"--shut", "Cellar_Door"}, {"--step", "8"}}) {
    const Outcome none = path(keep, flags);
    EXPECT_EQ(none.status, 1);
    EXPECT_EQ(json::parse(none.out)["found"], false);
    EXPECT_THAT(none.err, HasSubstr("not connected"));
  }
  EXPECT_THAT(run_underfoot({"path", keep, "--from=0,0,9000", "--to=384,320,344"}).err,
              HasSubstr("the start is off the ground"));
}

TEST(NavCli, QueriesGiveWhatEachPathDoesHoweverTheirFileIsSaved) {
  const ScratchFolder folder;
  const json expected{
      {"paths",
       {json::parse(run_underfoot({"path", keep, "--from=-640,-64,-104", "--to=384,320,344", "--json"}).out),
        json::parse(run_underfoot({"path", keep, "--from=0,0,9000", "--to=384,320,344", "--json"}).out)}}};
  const auto ask = [&](const std::string& text) {
    folder.write("queries.txt", text);
    return run_underfoot({"path", keep, "--queries", folder / "queries.txt", "--json"});
  };
  for (const char* text :
       {"-640 -64 -104 384 320 344\n0 0 9000 384 320 344\n",
        "\xef\xbb\xbf# up\r\n-640, -64, -104,\t384.0, +320, 344 # the tower\r\n\r\n 0;0;9e3;384;320;344"}) {
    EXPECT_EQ(ask(text).status, 0);
    EXPECT_EQ(json::parse(ask(text).out), expected);
  }
  EXPECT_THAT(ask("0 0 0 1 1 1\r\n0,5 0 0 1 1 1").err, HasSubstr("queries.txt: line 2: there are 7 numbers, not six"));
  EXPECT_THAT(ask("x y z x y z").err, HasSubstr(R"(line 1: "x" is not a number)"));
  EXPECT_THAT(ask("").err, HasSubstr("no queries"));
  EXPECT_THAT(run_underfoot({"path", keep, "--from=0,0,0"}).err, HasSubstr("--to is required"));
}

TEST(NavCli, AnOutputNeedsNoFolderInItsName) {
  const ScratchFolder folder;
  for (const std::vector<std::string>& verb :
       {std::vector<std::string>{"nav", keep, "-o", "a.ufnav"},
        {"map", keep, "-o", "b.glb"},
        {"island", in_project("examples/island/sky.whitebox.json"), "--preview", "-o", "c.glb"}}) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.native(""));
    EXPECT_EQ(run_underfoot(verb).status, 0);
    std::filesystem::current_path(before);
    EXPECT_GT(folder.read(verb.back()).size(), 1000);
  }
}

TEST(NavCli, BadInputGetsExit2AndLosesNothing) {
  const ScratchFolder folder;
  folder.write("cut.map", world(box({0, 0, 0}, {8, 8, 8})).substr(0, 120));
  folder.write("out.ufnav", "earlier");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"nav", folder / "cut.map", "-o", folder / "out.ufnav"}, "cut.map: line 5: the file is cut off"},
      {{"nav", folder / "cut.map", "-o", folder / "cut.map"}, "cut.map"},
      {{"nav", keep, "--radius=-1"}, "--radius"},
      {{"nav", keep, "--agent", "ogre"}, "no agents are named"},
      {{"path", keep, "--from=1,2", "--to=1,2,3"}, "not three numbers"},
      {{"path", keep, "--from=1,2,3", "--to=1,2,3", "--shut=celar_door"}, "did you mean \"cellar_door\""},
  };
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run_underfoot(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(folder.read("out.ufnav"), "earlier");
}

TEST(NavCli, MapsBecomeValidGltfWithAMaterialForEachTexture) {
  const ScratchFolder folder;
  folder.write("textures/FLAGS.png", png_of(Grid<int>(16, 8, 200), 8));
  std::vector<std::string> maps{keep};
  if (has_shared()) maps.insert(maps.begin(), {in_shared("maps/unv_plat23.map"), in_shared("maps/lq_e0m1.map")});
  for (const std::string& map : maps) {
    EXPECT_EQ(run_underfoot({"map", map, "-o", folder / "map.glb", "--textures", folder / "textures"}).status, 0);
    EXPECT_EQ(gltf_errors(folder / "map.glb"), "") << map;
  }
  for (const char* part :
       {R"("name":"flags")", R"("name":"masonry")", "image/png", "TEXCOORD_0", "trimesh", R"("name":"cellar_door")"}) {
    EXPECT_NE(folder.read("map.glb").find(part), std::string::npos) << part;
  }
}

}  // namespace
}  // namespace underfoot::test
