#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string ruin = in_project("examples/voxels/ruin.json");
const std::string materials = in_project("examples/voxels/materials.json");

TEST(VoxelCli, ABlockIsTwelveTrianglesAndOneSolid) {
  const json report =
      json::parse(run_underfoot({"voxel", materials, "--set",
                                 R"({"at": [0, 0, 0], "to": [7, 7, 7], "material": "stone", "data": 9})", "--get",
                                 "7,7,7", "--ray", "3.5,20,3.5,3.5,-20,3.5", "--ray=-1,0,0,-1,9,0", "--json"})
                      .out);
  EXPECT_EQ(report["triangles"], 12);
  EXPECT_EQ(report["solids"].size(), 1);
  EXPECT_EQ(report["voxels"][0]["material"], "stone");
  EXPECT_EQ(report["voxels"][0]["data"], 9);
  EXPECT_EQ(report["hits"][0]["at"], (json{3, 7, 3}));
  EXPECT_TRUE(report["hits"][1].is_null());
}

TEST(VoxelCli, TheExampleIsAValidModelAndItsSavedChunksBuildTheSame) {
  const ScratchFolder folder;
  const Outcome made = run_underfoot({"voxel", ruin, "-o", folder / "a/ruin.glb", "-o", folder / "ruin.voxels"});
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(gltf_errors(folder / "a/ruin.glb"), "");
  run_underfoot({"voxel", folder / "ruin.voxels", "--materials", materials, "-o", folder / "ruin.glb"});
  EXPECT_TRUE(folder.read("ruin.glb") == folder.read("a/ruin.glb"));
}

TEST(VoxelCli, TheExampleTerrainBecomesVoxelsWithWaterAndPiecesAndItsSaveOpensAlike) {
  const ScratchFolder folder;
  const std::string land = in_project("examples/voxels/land.json");
  const json report = json::parse(run_underfoot({"voxel", land, "-o", folder / "land.voxels", "--json"}).out);
  for (const char* key : {"triangles", "liquid_triangles", "mesh_voxels"}) EXPECT_GT(report[key], 100) << key;
  const json again = json::parse(run_underfoot({"voxel", folder / "land.voxels", "--materials", land, "--json"}).out);
  EXPECT_TRUE(again == report);
}

TEST(VoxelCli, SavedChunksAreEditedInPlaceAndAFailureLosesNothing) {
  const ScratchFolder folder;
  const std::string saved = folder / "ruin.voxels";
  run_underfoot({"voxel", ruin, "-o", saved});
  const auto edit = [&](const std::string& keys) {
    return run_underfoot(
        {"voxel", saved, "--materials", materials, "--set", R"({"at": [9, 9, 9], )" + keys, "-o", saved});
  };
  EXPECT_EQ(edit(R"("material": "roof"})").status, 0);
  EXPECT_THAT(run_underfoot({"voxel", saved, "--get", "9,9,9"}).out, HasSubstr("roof"));
  const std::string whole = folder.read("ruin.voxels");
  const Outcome unknown = edit(R"("material": "gold"})");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("gold"));
  EXPECT_TRUE(folder.read("ruin.voxels") == whole);
  folder.write("ruin.voxels", whole.substr(0, 100));
  EXPECT_THAT(edit(R"("material": "roof"})").err, AllOf(HasSubstr("ruin.voxels"), HasSubstr("cut off")));
  EXPECT_TRUE(folder.read("ruin.voxels") == whole.substr(0, 100));
}

}  // namespace
}  // namespace underfoot::test
