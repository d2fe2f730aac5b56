#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/gltf.hpp"
#include "formats/whitebox_file.hpp"
#include "geometry/hull.hpp"
#include "support/files.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

constexpr const char* slab =
    R"({"shapes": [{"shape": "box", "size": [24, 3, 20]}, {"shape": "sphere", "name": "Lost"}]})";

TEST(IslandCommand, WritesAValidModelAndReportsIt) {
  const ScratchFolder folder;
  folder.write("slab.json", slab);
  const std::string name = is_windows ? "sky '1'" : "sky \"1\"";
  for (const bool preview : {false, true}) {
    std::vector<std::string> arguments{"island", folder / "slab.json", "-o", folder / ("out/" + name + ".glb"),
                                       "--json"};
    if (preview) arguments.emplace_back("--preview");
    const Outcome outcome = run_underfoot(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(gltf_errors(arguments[3]), "");
    const auto report = nlohmann::json::parse(outcome.out);
    const std::vector<ModelNode> nodes = read_gltf(read_file(arguments[3]), "", MemoryFiles());
    EXPECT_EQ(nodes.at(1).model.name, name + "_LOD0");
    EXPECT_EQ(report["triangles"], triangle_count(nodes[1].model));
    EXPECT_NEAR(report["volume_m3"].get<double>(), volume_of(shape_of(nodes[1].model)), 0.01);
    EXPECT_EQ(nodes.size(), 1 + report["level_triangles"].size() + report["hulls"].size());
    EXPECT_EQ(report["hulls"].empty(), preview);
    EXPECT_THAT(report["warnings"].at(0).get<std::string>(), HasSubstr("slab.json: Lost: the shape changes nothing"));
  }
}

TEST(IslandCommand, KeepsTheLastGoodModelOnAFault) {
  const ScratchFolder folder;
  folder.write("out.glb", "earlier");
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"{}", "bad.json: shapes: the whitebox is empty"},
           {R"({"shapes": [{"shape": "box", "scale": [1, 0, 1]}]})", "shapes[0]: its scale is zero"},
           {R"({"shapes": [{"shape": "box"}, {"shape": "capsule"}]})", "shapes[1].shape"},
           {R"({"shapes": [{"shape": "sphere", "size": 3}]})", "shapes[0].size: unknown key"},
           {R"({"shapes": [{"shape": "box", "size": 3000}]})", "limit of 8,192 blocks"}}) {
    folder.write("bad.json", text);
    const Outcome outcome = run_underfoot({"island", folder / "bad.json", "-o", folder / "out.glb"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(folder.read("out.glb"), "earlier");
}

TEST(WhiteboxFile, IsReadAsPeopleTypeIt) {
  const Whitebox whitebox = read_whitebox(
      "\xEF\xBB\xBF{\r\n\t\"Voxel_M\": 5e-1, \"shapes\": [{\"Shape\": \"BOX\", \"op\": \"Subtract\",\r\n"
      R"("rotate_deg": [0, 90, 0], "scale": [2, 1, 1], "children": [{"shape": "torus"}]}]})");
  EXPECT_EQ(whitebox.voxel_m, 0.5);
  EXPECT_EQ(whitebox.shapes.at(0).operation, Operation::subtract);
  EXPECT_EQ(whitebox.shapes[0].transform.basis[0], Vec3(0, 0, -2));
  EXPECT_EQ(whitebox.shapes[0].children.at(0).kind, Shape::Kind::torus);
  EXPECT_THAT(error_of([] { read_whitebox(R"({"blur": {"pases": 1}})"); }), HasSubstr("did you mean \"passes\""));
}

TEST(WorldIslands, AreBuiltWithTheirPieces) {
  const ScratchFolder folder;
  folder.write("sky.whitebox.json", slab);
  const nlohmann::json world{
      {"islands", {{{"file", "sky.whitebox.json"}, {"at", {10, 80, 0}}, {"rotate_deg", {0, 90, 0}}}}},
      {"scatter",
       {{"kit", in_project("examples/world/kit")},
        {"placed", {{{"piece", "oak"}, {"at", {0, 0}}, {"surface", "SKY"}}}}}}};
  folder.write("world.json", world.dump());
  const Outcome listed = run_underfoot({"scatter", folder / "world.json", "--surface", "sky", "--json"});
  ASSERT_EQ(listed.status, 0) << listed.err;
  const auto placements = nlohmann::json::parse(listed.out)["placements"];
  ASSERT_GT(placements.size(), 3);
  EXPECT_THAT(listed.out, HasSubstr("sky:oak:@0:0"));
  for (const auto& placement : placements) {
    EXPECT_THAT(placement["key"].get<std::string>(), testing::StartsWith("sky:"));
    EXPECT_NEAR(placement["at"][1].get<double>(), 1.2, 0.6);
  }

  const Outcome built =
      run_underfoot({"build", folder / "world.json", "-o", folder / "out", "--region=-20,-20,20,20", "--json"});
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(nlohmann::json::parse(built.out)["islands"]["sky"]["placements"], placements.size());
  EXPECT_EQ(gltf_errors(folder / "out/world.glb"), "");
  std::size_t aloft = 0;
  for (const ModelNode& node : read_gltf(folder.read("out/world.glb"), "", MemoryFiles())) {
    const Box bounds = bounds_of(shape_of(node.model));
    aloft += static_cast<int>(!bounds.is_empty() && bounds.min.y > 70);
    if (node.model.name != "sky_LOD0") continue;
    EXPECT_LT(glm::distance(bounds.centre(), Vec3(10, 80, 0)) + glm::distance(bounds.size(), Vec3(20, 3, 24)), 1.5);
  }
  EXPECT_EQ(aloft, placements.size() + 1);
  EXPECT_THAT(run_underfoot({"scatter", folder / "world.json", "--surface", "ski"}).err,
              HasSubstr("did you mean \"sky\""));
}

}  // namespace
}  // namespace underfoot::test
