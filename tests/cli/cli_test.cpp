#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/gltf.hpp"
#include "formats/image.hpp"
#include "support/files.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

/// A copy of the example world, to build and to break.
class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    const std::string example = in_project("examples/world/");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(example)) {
      const std::string path = text_of(entry.path());
      if (entry.is_regular_file()) folder.write(path_in("", path.substr(example.size())), read_file(path));
    }
  }

  [[nodiscard]] Outcome build() const {
    return run_underfoot({"build", world, "-o", folder / "out", region, "--json"});
  }
  [[nodiscard]] Outcome scatter(const std::string& flag = "--threads=1") const {
    return run_underfoot({"scatter", world, region, flag});
  }
  void replace(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = folder.read(file);
    folder.write(file, text.replace(text.find(from), from.size(), to));
  }

  ScratchFolder folder;
  std::string world = folder / "world.json";
  std::string region = "--region=-60,-70,50,40";
};

TEST_F(CommandLine, ScatterPrintsTheSameInEveryForm) {
  const Outcome lines = scatter();
  EXPECT_EQ(std::tie(lines.status, lines.err), std::tuple(0, ""));
  json all = json::array();
  std::istringstream stream(lines.out);
  for (std::string line; std::getline(stream, line);) all.push_back(json::parse(line));
  ASSERT_GT(all.size(), 500U);
  EXPECT_EQ(scatter("--threads=8").out, lines.out);
  EXPECT_EQ(json::parse(scatter("--json").out)["placements"], all);
  EXPECT_EQ(json::parse(scatter("--count").out), json({{"placements", all.size()}}));
  const json arch = *std::ranges::find_if(all, [](const json& placement) { return placement["piece"] == "arch"; });
  EXPECT_EQ(arch["key"], "ground:arch:@0:-24000");
  EXPECT_EQ(arch["class"], "landform");
  EXPECT_EQ(arch["blocks"], true);
  for (const char* key : {"at", "yaw_deg", "scale", "pose", "radius_m", "biome"})
    EXPECT_TRUE(arch.contains(key)) << key;
  region = "--region=9000,9000,9001,9001";
  EXPECT_EQ(json::parse(scatter("--json").out), json({{"placements", json::array()}}));
}

TEST_F(CommandLine, BuildWritesAValidInstancedWorldAMapAndAReport) {
  const Outcome built = build();
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(built.out, folder.read("out/report.json"));
  const json report = json::parse(built.out);
  const json placements = json::parse(scatter("--json").out)["placements"];
  EXPECT_EQ(report["placements"], placements.size());
  EXPECT_GT(report["classes"]["rock"]["worst_spot"]["count"], 0);
  EXPECT_EQ(gltf_errors(folder / "out/world.glb"), "");
  const std::string glb = folder.read("out/world.glb");
  const json scene = json::parse(glb.substr(20, glb.find("BIN") - 24));
  std::set<std::size_t> drawn;
  for (const json& node : scene["nodes"]) {
    if (node.contains("mesh")) drawn.insert(node["mesh"].get<std::size_t>());
  }
  EXPECT_LE(drawn.size(), report["pieces"].size() + 1);
  EXPECT_LT(scene["extensions"]["OMI_physics_shape"]["shapes"].size(), 3 * drawn.size()) << "pieces share shapes";
  ASSERT_EQ(scene["scenes"][0]["nodes"].size(), placements.size() + 1);
  for (std::size_t index = 0; index < placements.size(); ++index) {
    if (placements[index]["pose"] != 0) continue;
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_NEAR(scene["nodes"][index + 1]["translation"][axis].get<double>(),
                  placements[index]["at"][axis].get<double>(), 1e-3);
    }
  }
  EXPECT_EQ(read_image(folder.read("out/map.png"), "", {}).samples.rows, 1024);

  ASSERT_EQ(run_underfoot({"build", world, "-o", folder / "again", region, "--threads", "5"}).status, 0);
  for (const std::string name : {"/world.glb", "/map.png", "/report.json"}) {
    EXPECT_TRUE(folder.read("again" + name) == folder.read("out" + name)) << name;
  }
}

TEST_F(CommandLine, BadInputExitsTwoAndLeavesEarlierOutputWhole) {
  ASSERT_EQ(build().status, 0);
  const std::string earlier =
      folder.read("out/world.glb") + folder.read("out/map.png") + folder.read("out/report.json");
  const auto expect_refusal = [&](const std::string& file, const std::string& expected, int scatter_status) {
    const Outcome refused = build();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr(file), HasSubstr(expected), HasSubstr("; ")));
    EXPECT_THAT(json::parse(refused.out)["error"]["message"], HasSubstr(expected));
    EXPECT_TRUE(folder.read("out/world.glb") + folder.read("out/map.png") + folder.read("out/report.json") == earlier);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.native("out")), {}), 4);
    EXPECT_EQ(scatter().status, scatter_status);
  };
  replace("kit/slab.piece.json", "slab_LOD2", "slab_LOD7");
  expect_refusal("slab.piece.json", "lods[2].node", 0);
  std::filesystem::remove(folder.native("kit/arch.glb"));
  expect_refusal("arch.glb", "missing", 0);
  folder.write("hills.r16", folder.read("hills.r16").substr(0, 9001));
  expect_refusal("hills.r16", "cut off", 2);
  replace("world.json", "weight", "wieght");
  expect_refusal("world.json", "did you mean \"weight\"?", 2);
}

TEST_F(CommandLine, ALoneBackslashInAPathIsExplained) {
  folder.write("world.json", R"({"scatter": {"kit": "my\kit"}})");
  EXPECT_THAT(scatter().err, HasSubstr("write / in a path"));
}

TEST_F(CommandLine, BadUsageExitsTwo) {
  folder.write("flat.json", "{}");
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {},
           {"biuld"},
           {"piece"},
           {"build", world},
           {"build", world, "-o", world},
           {"build", folder / "flat.json", "-o", folder / "out", "--region=0,0,1e6,1e6"},
           {"scatter", folder / "flat.json", "--region=-1e7,-1e7,1e7,1e7", "--count"},
           {"scatter", world, "--region=0,0,1"},
           {"scatter", world, "--region=0,0,nan,1"},
           {"scatter", world, "--region=5,0,1,1"},
           {"scatter", world, "--threads=-1"},
           {"piece", "wrap", folder / "kit/oak.glb", "--class=tree", "-o", folder / "kit"},
           {"piece", "wrap", folder / "kit/oak.glb", "--class=tree", "--id=../oak", "-o", folder / "new"},
           {"piece", "wrap", folder / "kit/oak.glb", "--class=tree", "--id=Aux.1", "-o", folder / "new"},
           {"piece", "wrap", folder / "kit/oak.glb", "--class=tree", "--scale=0", "-o", folder / "new"}}) {
    const Outcome outcome = run_underfoot(arguments);
    EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
    EXPECT_THAT(outcome.err, HasSubstr("error: "));
  }
  EXPECT_FALSE(std::filesystem::exists(folder.native("new")));
}

TEST_F(CommandLine, WrapMakesAPieceThatBuilds) {
  const Outcome wrapped = run_underfoot({"piece", "wrap", folder / "kit/pine.glb", "--class", "tree", "--id",
                                         "tall pine", "--scale", "2", "-o", folder / "kit", "--json"});
  ASSERT_EQ(wrapped.status, 0) << wrapped.err;
  EXPECT_EQ(wrapped.out, folder.read("kit/tall pine.piece.json"));
  const double radius_m = 2 * json::parse(folder.read("kit/pine.piece.json"))["collision"][0]["radius"].get<double>();
  EXPECT_NEAR(json::parse(wrapped.out)["collision"][0]["radius"].get<double>(), radius_m, 0.06 * radius_m);
  EXPECT_EQ(json::parse(wrapped.out)["lods"].size(), 2U);
  EXPECT_EQ(gltf_errors(folder / "kit/tall pine.glb"), "");
  EXPECT_TRUE(json::parse(build().out)["pieces"].contains("tall pine"));
}

TEST_F(CommandLine, ShowsProgressOnlyOnATerminal) {
  if (is_windows) GTEST_SKIP() << "it needs a shell";
  const std::string command = "'" UNDERFOOT_PROGRAM "' scatter '" + world + "' --count";
  EXPECT_THAT(run({"script", "--quiet", "--command", command, "/dev/null"}).out, HasSubstr("scattering"));
  EXPECT_EQ(scatter("--count").err, "");
}

TEST(RealInput, TheAlpsBuildWithWrappedModels) {
  if (is_windows) GTEST_SKIP() << "it needs a shell";
  if (!has_shared()) GTEST_SKIP() << "../shared is absent";
  const ScratchFolder folder;
  const Outcome made = run({in_project("tests/real_input/make_alps"), UNDERFOOT_PROGRAM, folder / "alps"});
  ASSERT_EQ(made.status, 0) << made.err;
  const Outcome built = run_underfoot({"build", folder / "alps/world.json", "-o", folder / "out", "--json"});
  ASSERT_EQ(built.status, 0) << built.err;
  const json report = json::parse(built.out);
  EXPECT_EQ(report["pieces"].size(), 6U);
  for (const auto& piece : report["pieces"].items()) {
    EXPECT_GT(piece.value(), 20) << piece.key();
    EXPECT_EQ(gltf_errors(folder / ("alps/kit/" + piece.key() + ".glb")), "");
  }
  EXPECT_LE(report["classes"]["rock"]["worst_spot"]["count"], 200);
  EXPECT_EQ(gltf_errors(folder / "out/world.glb"), "");
  EXPECT_THAT(folder.read("alps/kit/tree.glb"), HasSubstr(read_file(in_shared("models/kaykit/hexagons_medieval.png"))));
  const ImageChannel exr = read_image(read_file(in_shared("heightmaps/mountain1.exr")), "", {});
  EXPECT_EQ(exr.samples.columns, 256);
}

}  // namespace
}  // namespace underfoot::test
