#include "underfoot/pipeline/load.hpp"

#include <regex>

#include "formats/gltf.hpp"
#include "formats/manifest.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

MemoryFiles files_with(const std::string& world) {
  Grid<int> ramp(3, 2);
  ramp.values = {0, 13107, 65535, 0, 0, 0};
  Grid<float> metres(2, 2, 812.25F);
  const Model hill = Ground(*hills(1, {{0, 0}, {96, 80}}, 9)).draw(Biomes(), Rect::everywhere(), {0, 0}).front();
  return {{"w/world.json", world},
          {"w/ramp.png", png_of(ramp, 16)},
          {"w/cut.png", png_of(ramp, 16).substr(0, 45)},
          {"w/level.exr", exr_of(metres)},
          {"w/hill.glb", world.find("hill") == std::string::npos ? "" : write_glb(std::vector{hill})},
          {"w/kit/slab.piece.json", write_manifest(boulder("slab"))},
          {"w/kit/pine.piece.json", write_manifest(boulder("pine", 0.3, 5, "tree"))}};
}

LoadedWorld load(const std::string& world) { return load_world("w/world.json", files_with(world)); }
std::vector<Placement> grown(const std::string& world) {
  return load(world).world.scatter.placements_in({{0, 0}, {96, 80}});
}

TEST(WorldFile, EveryKeyHasADefault) {
  const LoadedWorld loaded = load("{}");
  EXPECT_TRUE(loaded.warnings.empty());
  const std::vector<PieceClass>& classes = loaded.world.scatter.classes();
  const auto summary = [&](std::size_t index) {
    return std::tuple(loaded.world.scatter.lattice_of(index), classes[index].levels_m, classes[index].variants,
                      classes[index].place_m);
  };
  EXPECT_EQ(summary(0), std::tuple(6.0, std::vector{56.0, 260.0}, 3, 192.0));
  EXPECT_EQ(summary(1), summary(0));
  EXPECT_EQ(summary(2), std::tuple(48.0, std::vector{110.0, 280.0, 1500.0}, 2, 384.0));
  EXPECT_EQ(classes[3].levels_m, std::vector{56.0});
  EXPECT_THAT(load_world("a.json", MemoryFiles{{"a.json", "{}"}}).warnings.at(0).text(),
              HasSubstr("nothing is scattered"));
}

TEST(WorldFile, TreesFollowTheRocksLatticeUnlessGivenAnother) {
  const auto tree_lattice = [](const std::string& classes) {
    const LoadedWorld loaded = load(R"({"scatter": {"classes": )" + classes + "}}");
    const Scatter& scatter = loaded.world.scatter;
    return std::pair(scatter.lattice_of(1),
                     scatter.key_of(scatter.placements_in({{0, 0}, {99, 99}}, 1).at(0)).substr(7, 4));
  };
  EXPECT_EQ(tree_lattice(R"({"rock": {"lattice_m": 9}})"), std::pair(9.0, std::string("rock")));
  EXPECT_EQ(tree_lattice(R"({"tree": {"lattice_m": 6}})"), std::pair(6.0, std::string("rock")));
  EXPECT_EQ(tree_lattice(R"({"tree": {"lattice_m": 4}})"), std::pair(4.0, std::string("tree")));
}

TEST(WorldFile, AgentsKeepTheirOrder) {
  const LoadedWorld loaded = load(R"({"agents": {"player": {"step_m": 0.35}, "imp": {"radius_m": 0.2}}})");
  EXPECT_EQ(loaded.world.description().agents.at(0).step_m, 0.35);
  EXPECT_EQ(loaded.world.description().agents.at(1).name, "imp");
}

TEST(WorldFile, AHeightmapLiesWhereItSays) {
  const LoadedWorld loaded = load(
      R"({"ground": {"kind": "heightmap", "file": "ramp.png", "origin_m": [-10, 5], "size_m": [40, 8], "height_m": [100, 200]}})");
  const Surface& ground = loaded.world.scatter.surface();
  EXPECT_EQ(ground.at({-10, 5}).height, 100);
  EXPECT_EQ(ground.at({10, 5}).height, 120);
  EXPECT_EQ(ground.at({30, 5}).height, 200);
  EXPECT_EQ(ground.at({30, 13}).height, 100);
  EXPECT_FALSE(ground.at({30.01, 13}).exists());
  EXPECT_EQ(load(R"({"ground": {"kind": "heightmap", "file": "level.exr"}})").world.scatter.surface().at({1, 1}).height,
            812.25);
}

TEST(WorldFile, PiecesStandOnAMeshAsOnItsHeightfield) {
  const std::vector<Placement> on_mesh = grown(R"({"ground": {"kind": "mesh", "file": "hill.glb"}})");
  const std::vector<Placement> on_field =
      Scatter({.surface = hills(1, {{0, 0}, {96, 80}}, 9), .kit = load("{}").world.scatter.kit()})
          .placements_in(Rect::everywhere());
  ASSERT_GT(on_mesh.size(), 50U);
  ASSERT_EQ(on_mesh.size(), on_field.size());
  for (std::size_t index = 0; index < on_mesh.size(); ++index)
    EXPECT_LT(glm::distance(on_mesh[index].at, on_field[index].at), 1e-6);
}

TEST(WorldFile, AMaskCoversTheGroundUnlessPlaced) {
  const LoadedWorld loaded = load(R"({"ground": {"kind": "heightmap", "file": "level.exr", "size_m": 100},
                                      "biomes": [{"name": "painted", "mask": "ramp.png"}]})");
  EXPECT_EQ(loaded.world.scatter.biomes().at({95, 5}, {0}), 0U);
  EXPECT_EQ(loaded.world.scatter.biomes().at({50, 5}, {0}), 1U);
}

TEST(WorldFile, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = R"({"seed": 7,
    "ground": {"kind": "flat"}, "biomes": [{"name": "fell"}],
    "scatter": {"kit": "kit", "classes": {"rock": {"chance": {"fell": 0.5}}}, "pieces": {"slab": {"biomes": ["fell"]}}}})";
  const auto with = [&](const char* from, const char* to) { return std::regex_replace(clean, std::regex(from), to); };
  ASSERT_GT(grown(clean).size(), 50U);
  for (const std::string& saved :
       {"\xef\xbb\xbf" + clean, with("\n", "\r\n"), with("\n", " // a note\n"), with(", ", ",\t/* a note */"),
        with("7", "7.0"), with("\"seed", R"("_note": "", "$schema": "", "Seed)"), with("flat", "FLAT"),
        with("\"rock", "\"Rock"), with("slab", "Slab"), with(R"(\["fell"\])", "\"Fell\"")}) {
    EXPECT_EQ(grown(saved), grown(clean)) << saved;
  }
}

TEST(WorldFile, PathsMatchInAnyLetterCase) {
  const ScratchFolder folder;
  for (const auto& [name, bytes] : files_with("").files) folder.write(name, bytes);
  folder.write("w/Parts/box.json", R"({"shapes": [{"shape": "box"}]})");
  const auto with = [&](const std::string& ground, const std::string& kit, const std::string& island) {
    folder.write("w/world.json", R"({"ground": {"kind": "heightmap", "size_m": 96, "height_m": [0, 5], "file": ")" +
                                     ground + R"("}, "scatter": {"kit": ")" + kit + R"("}, "islands": [{"file": ")" +
                                     island + R"("}]})");
    return load_world(folder / "w/world.json", DiskReader()).world.scatter.placements_in({{0, 0}, {96, 96}});
  };
  const std::vector<Placement> clean = with("ramp.png", "kit", "Parts/box.json");
  ASSERT_GT(clean.size(), 20U);
  EXPECT_EQ(with("Ramp.PNG", "../W/KIT/", R"(parts\\Box.json)"), clean);
  if (is_windows) return;
  folder.write("w/RAMP.png", "another");
  EXPECT_EQ(with("ramp.png", "kit", "Parts/box.json"), clean);
  EXPECT_THAT(error_of([&] { with("Ramp.png", "kit", "Parts/box.json"); }),
              testing::AllOf(HasSubstr("RAMP.png\" and "), HasSubstr("ramp.png\" differ only in letter case")));
  folder.write("w/parts/other.json", "");
  folder.write("w/Äcker/ramp.png", folder.read("w/ramp.png"));
  EXPECT_EQ(with("äcker/ramp.png", "PARTS/../kit", "parts/box.json"), clean);
}

TEST(WorldFile, ABackslashThatMadeAControlCharacterIsNamed) {
  for (const char* world :
       {R"({"ground": {"kind": "heightmap", "file": "maps\terrain.r16"}})", R"({"scatter": {"kit": "kits\rocks"}})"}) {
    EXPECT_THAT(error_of([&] { load(world); }), HasSubstr("write / in a path"));
  }
}

TEST(WorldFile, AFaultNamesFileKeyAndRemedy) {
  const auto scatter = [](const std::string& body) { return R"({"scatter": {)" + body + "}}"; };
  const auto rock = [&](const std::string& body) { return scatter(R"("classes": {"rock": {)" + body + "}}"); };
  const auto heightmap = [](const std::string& body) { return R"({"ground": {"kind": "heightmap", )" + body + "}}"; };
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {scatter(R"("pieces": {"slab": {"wieght": 2}})"),
            R"(scatter.pieces.slab.wieght: unknown key; did you mean "weight"?)"},
           {scatter(R"("gap": 2)"), R"(scatter.gap: unknown key; did you mean "gap_m"?)"},
           {scatter(R"("pieces": {"salb": {}})"), R"(scatter.pieces.salb: unknown piece "salb"; did you mean "slab"?)"},
           {scatter(R"("pieces": {"slab": {"biomes": ["moor"]}})"),
            R"(scatter.pieces.slab.biomes: unknown biome "moor"; use one of default)"},
           {scatter(R"("pieces": {"slab": {"weight": -1}})"), "scatter.pieces.slab.weight: -1 is out of range; use"},
           {scatter(R"("placed": [{"piece": "arch"}])"),
            R"(scatter.placed[0].piece: unknown piece "arch"; use one of pine, slab)"},
           {scatter(R"("placed": [{"piece": "slab", "at": [1e9, 0]}])"),
            "scatter.placed[0].at: 1000000000 is out of range; use"},
           {scatter(R"("placed": [{"piece": "slab", "pose": 5}])"), "scatter.placed[0].pose: 5 is out of range; use"},
           {scatter(R"("classes": {"rokc": {}})"),
            R"(scatter.classes.rokc: no piece in the kit is of this class; did you mean "rock"?)"},
           {scatter(R"("kit": "kits")"), "scatter.kit: there is no folder w/kits; give"},
           {scatter(R"("exclusions": [{"shape": "polygon", "points": [[0, 0]]}])"),
            "scatter.exclusions[0].points: there are too few points; give"},
           {rock(R"("lattice_m": 0)"),
            "scatter.classes.rock.lattice_m: 0 is out of range; use a number from 0.1 to 100000"},
           {rock(R"("lattice_m": 0.14)"), "scatter.classes.rock.lattice_m: the lattice is too fine"},
           {rock(R"("chance": {"moor": 1})"), R"(scatter.classes.rock.chance.moor: unknown biome "moor"; use)"},
           {rock(R"("chance": "0.3")"), R"(scatter.classes.rock.chance: "0.3" does not fit here; write a number)"},
           {rock(R"("scale": [2, 1])"), "scatter.classes.rock.scale: the range is reversed; write [1, 2]"},
           {rock(R"("levels_m": [90000])"), "scatter.classes.rock.levels_m: 15000 sites in a line is past the limit"},
           {rock(R"("budget": {"count": 3, "within_m": 3000, "enforce": true})"),
            "scatter.classes.rock.budget: 2000 sites along"},
           {heightmap(R"("size_m": 5)"), "ground.file: the key is missing"},
           {R"({"ground": {"kind": "mesh", "file": "ramp.png"}})",
            "ground.file: w/ramp.png: the file is not a glTF model"},
           {rock(R"("families": {"basalt": 0.3})"), R"(scatter.classes.rock.families: unknown family "basalt")"},
           {heightmap(R"("file": "cut.png")"), "ground.file: w/cut.png: the image is cut off"},
           {heightmap(R"("file": "none.png")"), "ground.file: w/none.png: the image is missing"},
           {heightmap(R"("file": "ramp.png", "size_m": [1e12, 1])"),
            "ground.size_m: 1000000000000 is out of range; use"},
           {R"({"biomes": [{"name": "a"}, {"name": "a"}]})", R"(biomes[1].name: "a" names an earlier biome too; give)"},
           {R"({"biomes": [{"name": "a", "name": "b"}]})", "biomes[0].name: the key is given twice; keep one"},
           {R"({"format": 2})", "format: this version of Underfoot has no format 2; write 1"},
           {"{\n  \"seed\": 1,\n}", "line 3, column 1: unexpected '}'"},
           {std::string(100'000, '['), "65 levels of nesting is past the limit of 64"}}) {
    const std::string& world = text;
    EXPECT_THAT(error_of([&] { load(world); }), testing::StartsWith("w/world.json: " + expected));
  }
}

TEST(WorldFile, APieceOfAnUnknownClassStandsOnlyByHand) {
  MemoryFiles files = files_with(R"({"scatter": {"placed": [{"piece": "hut"}]}})");
  files.files["w/kit/hut.piece.json"] = write_manifest(boulder("hut", 3, 3, "building"));
  const LoadedWorld loaded = load_world("w/world.json", files);
  EXPECT_THAT(loaded.warnings.at(0).text(), HasSubstr("unknown class \"building\""));
  EXPECT_EQ(loaded.world.scatter.placements_in(Rect::around({0, 0}, 200), 4).size(), 1U);
}

}  // namespace
}  // namespace underfoot::test
