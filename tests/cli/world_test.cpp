#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/maps.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A world that has one of every part.
class WorldCli : public testing::Test {
 public:
  WorldCli() {
    folder.write("sky.json", R"({"voxel_m": 0.5, "shapes": [{"shape": "box", "size": [8, 2, 8]}]})");
    folder.write("steps.json", R"({"materials": [{"id": 1, "name": "stone"}], "voxels": [
        {"at": [0, 0, 0], "to": [2, 0, 2], "material": "stone"},
        {"at": [0, 0, -1], "to": [2, 0, -1], "material": "stone", "shape": "slant"}]})");
    folder.write("hut.map", world(box({-96, -96, 0}, {96, -80, 96}) + box({-96, 80, 0}, {96, 96, 96}) +
                                  box({80, -80, 0}, {96, 80, 96})) +
                                entity("func_door", box({-96, -80, 0}, {-80, 80, 96}), {"targetname", "front"}));
  }

  [[nodiscard]] Outcome build(const std::string& into = "out") const {
    folder.write("world.json", file.dump());
    return run_underfoot({"build", folder / "world.json", "-o", folder / into});
  }

  [[nodiscard]] std::string output(const std::string& of = "out") const {
    return folder.read(of + "/world.glb") + folder.read(of + "/map.png") + folder.read(of + "/report.json");
  }

  ScratchFolder folder;
  json file = json::parse(R"({
    "ground": {"kind": "generated", "form": "land", "size_m": 96, "origin_m": [-48, -48], "water": true,
               "pads": [{"at": [0, 0], "size_m": 40, "height_m": 20, "blend_m": 4}]},
    "islands": [{"file": "sky.json", "at": [0, 40, 0]}],
    "voxels": [{"file": "steps.json", "at": [8, 20, 8]}],
    "maps": [{"file": "hut.map", "at": [-8, 20, 0]}],
    "marks": {"start": [0, -12], "points": {"hearth": [-8, 0], "top": [9.5, 21, 9.5]}}})");
};

TEST_F(WorldCli, ASecondBuildRedoesOnlyWhatChangedAndGivesWhatAFreshOneDoes) {
  int fresh = 0;
  const auto expect_built = [&](const std::string& parts) {
    EXPECT_THAT(build().out, HasSubstr(parts));
    const std::string other = "fresh" + std::to_string(++fresh);
    EXPECT_EQ(build(other).status, 0);
    EXPECT_TRUE(output() == output(other)) << parts;
  };
  expect_built("built ground, ground's pieces, sky, steps, hut, world.glb\n");
  EXPECT_EQ(gltf_errors(folder / "out/world.glb"), "");
  for (const char* node : {"sky_LOD0", "steps_LOD0", "hut_LOD0"})
    EXPECT_THAT(folder.read("out/world.glb"), HasSubstr(node));
  expect_built("nothing has changed");
  file["maps"][0]["at"][0] = -9;
  expect_built("built world.glb\n");
  folder.write("hut.map", world(box({0, 0, 0}, {64, 64, 64})));
  expect_built("built hut, world.glb\n");
  folder.write("kit/readme.txt", "");
  file["biomes"] = {{{"name", "moor"}, {"color", "#112233"}}};
  expect_built("built ground's pieces, world.glb\n");
  file["seed"] = 2;
  expect_built("built ground, ground's pieces, world.glb\n");
  folder.write("out/map.png", "spoilt");
  expect_built("built world.glb\n");
  for (const auto& part : std::filesystem::recursive_directory_iterator(folder.native("out/.cache"))) {
    if (part.is_regular_file()) std::filesystem::resize_file(part, part.file_size() / 2);
  }
  expect_built("built ground, ground's pieces, sky, steps, hut, world.glb\n");
}

TEST_F(WorldCli, ASecondBuildFindsWhatCameInAnotherLetterCase) {
  folder.write("hut.map", folder.read("hut.map") + entity("misc_model", "", {"model", "table.gltf"}));
  EXPECT_THAT(build().err, HasSubstr(R"(the model "table.gltf" is missing)"));
  folder.write("Table.gltf", read_file(in_project("examples/keep/table.gltf")));
  EXPECT_THAT(build().out, HasSubstr("built hut, world.glb\n"));
  EXPECT_THAT(build().out, HasSubstr("nothing has changed"));
  folder.write("Kit/a.piece.json", "{");
  EXPECT_THAT(build().err, HasSubstr("a.piece.json"));
}

TEST_F(WorldCli, AFaultNamesItsPartAndLeavesTheOutput) {
  EXPECT_EQ(build().status, 0);
  const std::string before = output();
  for (const auto& [name, part] :
       {std::pair{"sky.json", "islands[0].file"}, {"steps.json", "voxels[0].file"}, {"hut.map", "maps[0].file"}}) {
    const std::string good = folder.read(name);
    folder.write(name, good.substr(0, good.size() / 2));
    for (const Outcome& outcome : {build(), run_underfoot({"audit", folder / "world.json"})}) {
      EXPECT_EQ(outcome.status, 2);
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(std::string("world.json: ") + part), HasSubstr(name)));
    }
    folder.write(name, good);
  }
  file["ground"]["pads"][0]["blend_m"] = -1;
  EXPECT_THAT(build().err, HasSubstr("ground.pads[0].blend_m"));
  EXPECT_TRUE(output() == before);
}

TEST_F(WorldCli, AKilledBuildLeavesTheLastGoodOutputWhole) {
  if (is_windows) GTEST_SKIP() << "it needs a shell";
  EXPECT_EQ(build().status, 0);
  const std::string before = output();
  file["seed"] = 5;
  EXPECT_EQ(build("next").status, 0);
  // A limit on the size of files kills it in the middle of writing one.
  for (const char* blocks : {"1", "64", "400"}) {
    const Outcome killed = run({"sh", "-c", R"(ulimit -c 0; ulimit -f "$1"; "$2" build "$3" -o "$4")", "sh", blocks,
                                UNDERFOOT_PROGRAM, folder / "world.json", folder / "out"});
    EXPECT_GT(killed.status, 128);
    EXPECT_TRUE(output() == before) << blocks;
  }
  EXPECT_EQ(build().status, 0);
  EXPECT_TRUE(output() == output("next"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.native("out")), {}), 4);
}

TEST_F(WorldCli, PathsAndTheAuditCoverEveryPart) {
  EXPECT_EQ(build().status, 0);
  const auto path = [&](const std::string& from, const std::string& to, const std::string& more = "--threads=1") {
    return run_underfoot({"path", folder / "world.json", "--from=" + from, "--to=" + to, more, "--json"});
  };
  EXPECT_GT(json::parse(path("9.5,20,13", "9.5,21,9.5").out)["length"], 9) << "round to the voxel slope";
  EXPECT_GT(json::parse(path("-8,20,6", "-8,20,0").out)["length"], 14) << "round to the door";
  EXPECT_EQ(path("-8,20,6", "-8,20,0", "--shut=Front").status, 1);
  EXPECT_EQ(path("-2,41.5,-2", "2,41.5,2").status, 0);
  EXPECT_EQ(path("-2,41.5,-2", "0,20,0").status, 1);
  EXPECT_EQ(run_underfoot({"audit", folder / "world.json"}).status, 0);
  EXPECT_THAT(run_underfoot({"audit", folder / "world.json", "--shut", "front"}).out,
              HasSubstr("no way leads from the start to hearth"));

  EXPECT_EQ(run_underfoot({"nav", folder / "world.json", "--region=-20,-20,20,20", "-o", folder / "w.ufnav"}).status,
            0);
  const Outcome saved = run_underfoot({"path", folder / "w.ufnav", "--from=-8,20,6", "--to=-8,20,0", "--json"});
  EXPECT_NEAR(json::parse(saved.out)["length"], json::parse(path("-8,20,6", "-8,20,0").out)["length"], 0.01);
}

TEST_F(WorldCli, BuildsIntoOneFolderAtOnceLeaveTheFilesOfOneWorld) {
  if (is_windows) GTEST_SKIP() << "it needs a shell";
  for (const std::string seed : {"1", "2"}) {
    file["seed"] = std::stoi(seed);
    EXPECT_EQ(build(seed).status, 0);
    folder.write(seed + ".json", file.dump());
  }
  for (int round = 0; round < 5; ++round) {
    const Outcome both = run({"sh", "-c", R"("$1" build "$2" -o "$4" & "$1" build "$3" -o "$4" && wait $!)", "sh",
                              UNDERFOOT_PROGRAM, folder / "1.json", folder / "2.json", folder / "out"});
    EXPECT_EQ(both.status, 0) << both.err;
    const auto is_of = [&](const std::string& seed) {
      return folder.read("out/world.glb") == folder.read(seed + "/world.glb") &&
             folder.read("out/map.png") == folder.read(seed + "/map.png");
    };
    EXPECT_TRUE(is_of("1") || is_of("2"));
  }
}

}  // namespace
}  // namespace underfoot::test
