#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "terrain/water.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

TEST(TerrainCli, WritesHeightsThatLoadAsTheSameGroundWithItsWaterAndAMap) {
  const ScratchFolder folder;
  folder.write("w.json", R"({"seed": 1, "ground": {"kind": "generated", "size_m": [400, 300], "water": true}})");
  const Outcome made = run_underfoot({"terrain", folder / "w.json", "-o", folder / "out", "--json"});
  ASSERT_EQ(made.status, 0) << made.err;
  const json report = json::parse(made.out);
  const Ground ground = load_world(folder / "w.json", DiskReader()).world.ground;
  EXPECT_EQ(report["samples"], (json{401, 301}));
  EXPECT_EQ(report["sea_level_m"], 0);
  EXPECT_EQ(report["lakes"].size(), ground.water()->lakes.size());
  EXPECT_THAT(report["rivers"].size(), AllOf(testing::Gt(3), testing::Eq(ground.water()->rivers.size())));
  const auto read = [&](const std::string& name) {
    folder.write("again.json", R"({"ground": {"kind": "heightmap", "file": "out/)" + name + R"("}})");
    return load_world(folder / "again.json", DiskReader()).world.ground.heightfield()->heights_m().values;
  };
  EXPECT_TRUE(read("height.exr") == ground.heightfield()->heights_m().values);
  EXPECT_TRUE(read("water.exr") == water_depths(*ground.heightfield(), ground.water()->levels).values);
  EXPECT_TRUE(folder.read("out/map.png").starts_with("\x89PNG"));
}

TEST(TerrainCli, BadGroundIsNamedAndEarlierOutputStays) {
  const ScratchFolder folder;
  folder.write("out/map.png", "earlier");
  for (const auto& [ground, words] : std::map<std::string, std::string>{
           {R"({"kind": "generated", "erosion": 2})", "ground.erosion"},
           {R"({"kind": "generated", "size_m": 99999})", "ground.size_m"},
           {R"({"kind": "generated", "size_m": 64, "water": {"lake_aera_m2": 1}})", "lake_area_m2"},
           {R"({"kind": "flat"})", "ground"}}) {
    folder.write("w.json", R"({"ground": )" + ground + "}");
    const Outcome refused = run_underfoot({"terrain", folder / "w.json", "-o", folder / "out"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("w.json"), HasSubstr(words)));
  }
  EXPECT_EQ(folder.read("out/map.png"), "earlier");
}

TEST(TerrainCli, ABuildDoesNotWriteOverAVolumesTexture) {
  const ScratchFolder folder;
  const std::string texture = png_of(Grid<int>(2, 2), 8);
  folder.write("map.png", texture);
  folder.write("v.json", R"({"materials": [{"id": 1, "name": "a", "texture": "map.png"}]})");
  folder.write("w.json", R"({"voxels": [{"file": "v.json"}]})");
  EXPECT_EQ(run_underfoot({"build", folder / "w.json", "-o", folder / "."}).status, 2);
  EXPECT_TRUE(folder.read("map.png") == texture);
}

TEST(TerrainCli, AWorldWithWaterAndVoxelsBuildsAValidModel) {
  const ScratchFolder folder;
  folder.write("w.json", json{{"ground", {{"kind", "generated"}, {"size_m", 96}, {"water", true}}},
                              {"voxels", {{{"file", in_project("examples/voxels/ruin.json")}, {"at", {40, 9, 40}}}}}}
                             .dump());
  const Outcome built = run_underfoot({"build", folder / "w.json", "-o", folder / "out"});
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(gltf_errors(folder / "out/world.glb"), "");
  EXPECT_THAT(folder.read("out/world.glb"), AllOf(HasSubstr("\"water"), HasSubstr("\"ruin")));
}

}  // namespace
}  // namespace underfoot::test
