#include "formats/output.hpp"
#include "formats/spawners_file.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

constexpr const char* lone = "entitySpawner {\nentityPattern = ^fern\nblock = 1\n}\n";
constexpr const char* clustered =
    "entitySpawner {\nentityPattern = ^fern\nblock = 1\nclusterCount = 4,5\nclusterRadius = 3,4\n"
    "clusterMinDistance = 0.75\n}\n";

/// What `scatter` would print. `spawners` is JSON, and `file` the text of `a.spawners`.
std::string grown(const std::string& file, const std::string& spawners = "\"a.spawners\"") {
  const std::string plant = R"({"class": "plant"})";
  const MemoryFiles files{{"world.json", R"({"biomes": [{"name": "wood", "spawners": )" + spawners + "}]}"},
                          {"a.spawners", file},
                          {"kit/fern_a.piece.json", plant},
                          {"kit/fern b.piece.json", plant},
                          {"kit/" + std::string(120, 'a') + "!.piece.json", plant}};
  const LoadedWorld loaded = load_world("world.json", files);
  const Scatter& scatter = loaded.world.scatter;
  return PlacementWriter(scatter).write(scatter.placements_in(Rect::around({0, 0}, 20)), "", "\n");
}

TEST(SpawnersFile, NamesTheSpawnerAndTheClusterOfEachPlant) {
  EXPECT_THAT(grown(lone), testing::AllOf(HasSubstr(R"("spawner": "wood/1"})"), testing::Not(HasSubstr("cluster"))));
  EXPECT_THAT(grown(clustered), HasSubstr(R"("spawner": "wood/1", "cluster": "ground:wood/1:0:0"})"));
  EXPECT_THAT(grown(clustered), HasSubstr(R"("key": "ground:wood/1:0:0#4")"));
  EXPECT_EQ(grown("// nothing yet"), "");
}

TEST(SpawnersFile, GrowsTheSameHoweverItIsTyped) {
  const std::string expected = grown(clustered);
  for (const char* text :
       {"\xef\xbb\xbf# ferns\r\nENTITYSPAWNER\r\n{\r\n\tentitypattern=^fern // all\r\n\tBlock\xc2\xa0= 1# one\r\n"
        "clusterCount = 4 , 5;\r\n/* a\r\nb */ clusterRadius=3.0, 4\r\nclusterMinDistance = .75}",
        "entitySpawner{entityPattern = \"^fern\" block = 1 clusterCount = 4,5 clusterRadius = 3 4 "
        "clusterMinDistance=0.75}",
        "entitySpawner {entityPattern = ^fern, block=1,clusterCount=4,5, clusterRadius = 3,4, height = -5,\n"
        "steepness = ,80\nclusterMinDistance=0.75,}",
        "entitySpawner {\rentityPattern = ^f[#e}]r{1,2}n # why\rblock=1\rclusterCount=4,5\rclusterRadius=3,4\r"
        "clusterMinDistance=0.75\r}",
        "entitySpawner {\nweights = 1, 1\nentities = Fern B, fern_a,\nblock=1\nclusterCount=4,5\nclusterRadius=3,4\n"
        "density = 2e-2\nclusterMinDistance=0.75\n}"}) {
    EXPECT_EQ(grown(text), expected) << text;
  }
  EXPECT_EQ(grown("", R"([{"entities": ["fern_a", "fern b"], "weights": {"fern_a": 1}, "block": 1, "height": [null, 9],
                           "clusterCount": [4, 5], "clusterRadius": [3, 4], "clusterMinDistance": 0.75}])"),
            expected);
}

TEST(SpawnersFile, AnOpenRangeKeepsItsOtherEnd) {
  EXPECT_EQ(grown("entitySpawner { entities = fern_a height = 1, }"), "");
  EXPECT_EQ(grown("", R"({"entities": "fern_a", "height": [null, -1]})"), "");
  EXPECT_THAT(error_of([] { grown("", R"({"entityPattern": ["a", "b"]})"); }), HasSubstr("entityPattern"));
}

TEST(SpawnersFile, AFaultNamesItsFileAndLine) {
  for (const auto& [third_line, expected] : std::vector<std::pair<std::string, std::string>>{
           {"entityPattern = ^fern(\n}", "line 3: entityPattern: the pattern cannot be read"},
           {"entityPattern = ((a{100}){100}){100}\n}", "line 3: entityPattern: the pattern cannot be read"},
           {"entityPattern = ^(a+)+$\n}", "line 3: entityPattern: \"^(a+)+$\" matches no piece"},
           {"entityPattern = ^Fern\n}", "line 3: entityPattern: \"^Fern\" matches no piece's id; begin it with (?i)"},
           {"entities = fren_a\n}", "line 3: entities: unknown piece"},
           {"denstiy = 1\n}", R"(line 3: denstiy: unknown key "denstiy"; did you mean "density"?)"},
           {"clusterCount = 5,4\n}", "line 3: clusterCount: the range is reversed"},
           {"density = 0,5\n}", "line 3: density: \"0,5\" is not a number"},
           {"clusterCount = 2-5\n}", "line 3: clusterCount: \"2-5\" is not a number; write a range with a comma"},
           {"entities = fern_a density = 1 clusterCount = 900 clusterRadius = 64\n}", "line 3: density: "},
           {"entities = fern_a density = 2 clusterCount = 2 clusterRadius = 60\n}", "line 3: density: "},
           {"steepness = 30\n}", "line 3: steepness: one end"},
           {"block = 1.5\n}", "line 3: block: this is not a whole number"},
           {"block = 1 BLOCK = 2\n}", "line 3: block: the key is given twice"},
           {"block 1\n}", "line 3: block: there is no \"=\""},
           {"entities = fern_a weights = 1,2\n}", "line 3: weights: there is not one weight"},
           {"entities = fern_a density = 300 block = 1 clusterRadius = 60\n}", "line 3: density: "},
           {"block = 1\n}", "line 2: the spawner names no piece"},
           {"entities = fern_a", "line 2: the block is never closed"},
           {"entities = fern_a\nentitySpawner {\n}", "line 2: the block is never closed"},
           {"entities = fern_a }\n}", "line 4: \"}\" is outside any block"}}) {
    const std::string text = "# ferns\r\nentitySpawner {\r\n" + third_line;
    EXPECT_THAT(error_of([&] { grown(text); }), HasSubstr("a.spawners: " + expected));
  }
}

TEST(SpawnersFile, AnyDamageIsReadOrRefusedAtALine) {
  for_all(2000, [](Random& random) {
    std::string text = clustered;
    for (int edit = random.below(4); edit >= 0; --edit) {
      const std::string_view marks = "{}[]\"\\/*#=,; \n\r-.e9\xc2";
      text.replace(random.below(static_cast<int>(text.size())), random.below(3), 1, marks[random.below(20)]);
    }
    EXPECT_THAT(error_of([&] { read_spawners(text); }), testing::AnyOf("no error", testing::StartsWith("line ")));
  });
}

}  // namespace
}  // namespace underfoot::test
