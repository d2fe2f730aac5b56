// What layers, rows and solids do to a world's pieces, and the files that hold them.
#include <nlohmann/json.hpp>

#include "formats/state.hpp"
#include "formats/strokes_file.hpp"
#include "support/files.hpp"
#include "support/layers.hpp"
#include "terrain/layers/terrain_brush.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = Layer::Kind;
using Tool = TerrainBrush::Tool;

struct LayeredWorld : testing::Test {
  LoadedWorld load() {
    files.files["w.json"] = file.dump();
    return load_world("w.json", files);
  }

  static std::vector<Placement> pieces_in(const World& world, const Rect& region, const std::string& id) {
    std::vector<Placement> found = world.scatter.placements_in(region);
    std::erase_if(found, [&](const Placement& each) { return world.scatter.kit()[each.piece].id != id; });
    return found;
  }

  void paint(const TerrainBrush& brush) {
    const Layer layer{.kind = Kind::paint, .strokes = std::make_shared<const Strokes>()};
    files.files["a.paint"] = write_strokes(dab(layer, Ground(), brush, {0, 0}), Kind::paint);
    file["ground"]["layers"] = {{{"kind", "paint"}, {"file", "a.paint"}}};
  }

  MemoryFiles files{
      {"kit/pine.piece.json",
       R"({"class": "tree", "up": "world", "height_m": 8, "collision": [{"shape": "cylinder", "radius": 0.3, "height": 3, "at": [0, 1.5, 0]}]})"},
      {"kit/fern.piece.json", R"({"class": "plant", "walk_over": true, "footprint_m": 0.1, "height_m": 0.5})"},
      {"kit/wall.piece.json",
       R"({"biomes": ["none"], "collision": [{"shape": "box", "size": [0.2, 1, 3], "at": [1, 0.5, 0]}]})"}};
  json file = json::parse(
      R"({"biomes": [{"name": "meadow", "spawners": [{"name": "ferns", "entities": ["fern"], "density": 0.3}]}],
    "scatter": {"classes": {"tree": {"chance": 0.4}}}})");
};

TEST_F(LayeredWorld, ARoadGivesItsBiomeToItsEdgeAndKeepsPiecesOff) {
  const Rect near{{0, -9}, {300, 9}};
  const std::vector<Placement> before = pieces_in(load().world, {{0, 20}, {300, 90}}, "pine");
  file["ground"]["layers"] =
      json::parse(R"([{"kind": "Road", "points": [[0, 0], [300, 0]], "width_m": 5, "biome": "Gravel"}])");
  const World world = load().world;
  const Biomes& biomes = world.scatter.biomes();
  EXPECT_EQ(biomes.all()[biomes.at({50.3, 2.49}, {0})].name, "gravel");
  EXPECT_EQ(biomes.all()[biomes.at({50.3, -2.51}, {0})].name, "meadow");
  EXPECT_GT(world.scatter.placements_in(near).size(), 500);
  for (const Placement& each : world.scatter.placements_in(near)) EXPECT_GT(std::abs(each.at.z) - each.radius_m, 2.5);
  EXPECT_EQ(pieces_in(world, {{0, 20}, {300, 90}}, "pine").size(), before.size());
  file["ground"]["layers"][0]["biome"] = "gravle";
  EXPECT_THAT(error_of([&] { load(); }), testing::AllOf(HasSubstr("ground.layers[0].biome"), HasSubstr("gravel")));
}

TEST_F(LayeredWorld, AClearingLosesItsTreesAndKeepsItsPlants) {
  file["ground"]["layers"] =
      json::parse(R"([{"kind": "flatten", "points": [[0, 0], [60, 0], [60, 60], [0, 60]], "clears": true}])");
  const World world = load().world;
  EXPECT_THAT(pieces_in(world, {{0, 0}, {60, 60}}, "pine"), IsEmpty());
  EXPECT_GT(pieces_in(world, {{0, 0}, {60, 60}}, "fern").size(), 500);
}

TEST_F(LayeredWorld, ASpawnerIsPaintedWithItsBiomesNameOrWithout) {
  for (const char* target : {"Ferns", "meadow/ferns"}) {
    paint({.tool = Tool::density, .size_m = 60, .strength = 1, .falloff = 0, .target = target, .density = 0});
    const World world = load().world;
    EXPECT_THAT(pieces_in(world, Rect::around({0, 0}, 15), "fern"), IsEmpty());
    EXPECT_GT(pieces_in(world, Rect::around({60, 0}, 15), "fern").size(), 100);
  }
}

TEST_F(LayeredWorld, PaintGivesADensityWithASoftEdge) {
  file["scatter"]["classes"]["tree"]["chance"] = 0;
  paint({.tool = Tool::density, .size_m = 480, .strength = 1, .falloff = 0.6, .target = "Tree", .density = 0.5});
  const World world = load().world;
  std::array<double, 6> per_site{};
  for (const Placement& each : pieces_in(world, Rect::around({0, 0}, 300), "pine")) {
    const auto ring = static_cast<std::size_t>(glm::length(flatten(each.at)) / 48);
    per_site.at(ring) += 36 / (std::numbers::pi * 48 * 48 * static_cast<double>(2 * ring + 1));
  }
  EXPECT_GT(per_site[1], 0.3);
  EXPECT_TRUE(per_site[2] > per_site[3] && per_site[3] > per_site[4] && per_site[4] > 0 && per_site[5] == 0);
}

TEST_F(LayeredWorld, AClassOrASpawnerCanGrowOnlyWhereItIsPainted) {
  const std::size_t usual = pieces_in(load().world, Rect::around({0, 0}, 15), "fern").size();
  for (const char* target : {"plant", "meadow/ferns"}) {
    paint({.tool = Tool::density, .size_m = 60, .strength = 1, .falloff = 0.2, .target = target});
    file["ground"]["layers"][0]["only"] = target;
    const LoadedWorld loaded = load();
    EXPECT_THAT(loaded.warnings, IsEmpty());
    EXPECT_EQ(pieces_in(loaded.world, Rect::around({0, 0}, 15), "fern").size(), usual);
    EXPECT_THAT(pieces_in(loaded.world, {{31, -100}, {200, 100}}, "fern"), IsEmpty());
  }
}

TEST_F(LayeredWorld, APaintedBiomeTakesItsShareOfTheGround) {
  paint({.tool = Tool::biome, .size_m = 100, .strength = 0.3, .falloff = 0, .target = "mud"});
  const World world = load().world;
  int muddy = 0;
  for_all(2000, [&](Random& random) {
    muddy += world.scatter.biomes().at(random.within(Rect::around({0, 0}, 30)), {0}) != 0 ? 1 : 0;
  });
  EXPECT_GT(muddy, 520);
  const Biomes& biomes = world.scatter.biomes();
  EXPECT_NEAR(biomes.color_at({0, 0}, {0}, 1).green, 0.7 * biomes.color(0).green + 0.3 * biomes.color(1).green, 1);
}

TEST_F(LayeredWorld, ARowStandsEndToEndOverHillsAndRoundCornersWithNoWarning) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "stamp", "at": [40, 0], "size_m": 90, "height_m": 14}])");
  file["scatter"]["rows"] = json::parse(R"([{"piece": "wall", "points": [[0, 0], [81, 0], [81, 30]]}])");
  const LoadedWorld loaded = load();
  EXPECT_THAT(loaded.warnings, IsEmpty());
  std::vector<Placement> walls = pieces_in(loaded.world, Rect::around({40, 0}, 60), "wall");
  ASSERT_EQ(walls.size(), 27 + 10);
  std::ranges::sort(walls, {}, [](const Placement& each) { return each.at.x + each.at.z; });
  Vec3 last(0, loaded.world.ground.surface()->at({0, 0}).height, 0);
  for (const Placement& wall : walls) {
    const Transform place = loaded.world.scatter.transform_of(wall);
    EXPECT_LT(glm::distance(place * Vec3(1, 0, -1.5), last), 0.15);
    last = place * Vec3(1, 0, 1.5);
    EXPECT_NEAR(last.y, loaded.world.ground.surface()->at(flatten(last)).height, 0.05);
  }
  for (const Placement& pine : pieces_in(loaded.world, {{0, -5}, {80, 5}}, "pine")) EXPECT_GT(std::abs(pine.at.z), 2.4);
}

TEST_F(LayeredWorld, AGapInARowStaysWhenTheRowIsEdited) {
  file["scatter"]["rows"] = json::parse(R"([{"piece": "wall", "points": [[0, 0], [30, 0]]}])");
  const World whole = load().world;
  file["scatter"]["removed"] = {whole.scatter.key_of(pieces_in(whole, {{9, -5}, {12, 5}}, "wall").at(0))};
  file["scatter"]["rows"][0]["points"][1][0] = 29.5;
  const World world = load().world;
  EXPECT_THAT(pieces_in(world, {{9, -5}, {12, 5}}, "wall"), IsEmpty());
  EXPECT_EQ(pieces_in(world, {{0, -5}, {30, 5}}, "wall").size(), 9);
}

TEST_F(LayeredWorld, ARowOpensForARoadThatCrossesIt) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "road", "points": [[15, -40], [15, 40]], "width_m": 5}])");
  file["scatter"]["rows"] = json::parse(R"([{"piece": "wall", "points": [[0, 0], [30, 0]]},
    {"piece": "wall", "points": [[15, 9], [15, 30]]}])");
  const World world = load().world;
  EXPECT_EQ(pieces_in(world, {{0, -5}, {30, 5}}, "wall").size(), 8);
  EXPECT_THAT(pieces_in(world, {{12, -5}, {18, 5}}, "wall"), IsEmpty());
  EXPECT_EQ(pieces_in(world, {{12, 5}, {18, 40}}, "wall").size(), 7);
}

TEST_F(LayeredWorld, TheBankOfARoadDoesNotDamARiver) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "river", "points": [[-99, 0], [99, 0]]},
    {"kind": "road", "points": [[-9, 6, 10], [0, 6, 10], [9, 6, 10]]}])");
  const World world = load().world;
  for (int x = -30; x < 30; ++x) EXPECT_GT(world.ground.surface()->at({x, 0}).water_depth_m, 0.9) << x;
}

TEST_F(LayeredWorld, ACraterDigsHoweverItsDepthIsWritten) {
  for (const char* keys : {R"("height_m": 2)", R"("height_m": -2)", R"("height_m": 2, "mode": "subtract")"}) {
    file["ground"]["layers"] = json::parse(std::string(R"([{"kind": "stamp", "shape": "crater", )") + keys + "}]");
    EXPECT_EQ(load().world.ground.surface()->at({0, 0}).height, -2) << keys;
  }
}

TEST_F(LayeredWorld, ALayerThatIsOffIsAsIfItWereNotThere) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "paint", "file": "none.paint", "enabled": false},
    {"kind": "stamp", "biome": "lava", "enabled": false}])");
  EXPECT_TRUE(load().world.ground.is_endless());
  file["ground"]["layers"][2] = json::parse(R"({"kind": "stamp", "at": [12000, 0]})");
  EXPECT_EQ(load().world.ground.surface()->at({-2000, 0}).height, 0);
}

TEST_F(LayeredWorld, AMarkOverAHoleKeepsItsHeight) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "hole", "points": [[-5, -5], [5, -5], [0, 5]]}])");
  file["marks"]["start"] = {0, 0};
  EXPECT_EQ(load().world.marks.start.value().at.y, 0);
}

TEST_F(LayeredWorld, AnAvenueIsSpacedOnBothSides) {
  file["scatter"] = json::parse(R"({"classes": {"tree": {"chance": 0}},
    "rows": [{"pieces": ["pine"], "points": [[0, 0], [0, 52]], "spacing_m": 10, "offset_m": [-4, 4]}]})");
  std::set<std::pair<double, double>> places;
  for (const Placement& pine : pieces_in(load().world, Rect::around({0, 0}, 99), "pine"))
    places.insert({pine.at.x, pine.at.z});
  EXPECT_EQ(places.size(), 12);
  EXPECT_TRUE(places.contains({-4, 0}) && places.contains({4, 10.4}) && places.contains({4, 52}));
}

TEST_F(LayeredWorld, APieceCanBeRemovedLiftedAndTiltedAndNothingElseMoves) {
  const Rect region = Rect::around({0, 0}, 40);
  const World first = load().world;
  std::vector<Placement> expected = first.scatter.placements_in(region);
  const Placement pine = pieces_in(first, region, "pine").at(3);
  std::erase(expected, pine);
  file["scatter"]["removed"] = {first.scatter.key_of(pine), "ground:nothing:1:1"};
  EXPECT_TRUE(load().world.scatter.placements_in(region) == expected);

  file["scatter"]["placed"] = json::parse(R"([{"piece": "wall", "at": [5, 5], "lift_m": 2, "up": [3, 4, 0]}])");
  World world = load().world;
  const Placement wall = pieces_in(world, region, "wall").at(0);
  EXPECT_EQ(wall.at, Vec3(5, 2, 5));
  EXPECT_LT(glm::distance(wall.up, Vec3(0.6, 0.8, 0)), 1e-12);
  const auto placed =
      world.apply(PlacePiece{{.piece = "wall", .at = {90, 9}, .lift_m = 0.12345, .up = Vec3(0.1, 1, 0)}}).placement;
  World loaded = load().world;
  loaded.apply(SetPlacementEdits{read_state(write_state(world.placement_edits()))});
  EXPECT_TRUE(pieces_in(loaded, Rect::around({90, 9}, 1), "wall").at(0) == placed);
}

TEST_F(LayeredWorld, WithTheKeyNoPieceGrowsInsideAnIslandAVolumeOrAMap) {
  files.files["box.json"] = R"({"voxel_m": 1, "shapes": [{"shape": "box", "size": [40, 30, 40]}]})";
  files.files["block.json"] = R"({"materials": [{"id": 1, "name": "stone"}],
    "voxels": [{"at": [-20, -2, -20], "to": [19, 20, 19], "material": "stone"}]})";
  std::string map = "{\n\"classname\" \"worldspawn\"\n{\n";
  for (const char* plane : {"( -640 0 0 ) ( -640 1 0 ) ( -640 0 1 )", "( 640 0 0 ) ( 640 0 1 ) ( 640 1 0 )",
                            "( 0 -640 0 ) ( 0 -640 1 ) ( 1 -640 0 )", "( 0 640 0 ) ( 1 640 0 ) ( 0 640 1 )",
                            "( 0 0 -64 ) ( 1 0 -64 ) ( 0 1 -64 )", "( 0 0 640 ) ( 0 1 640 ) ( 1 0 640 )"})
    map += plane + std::string(" rock 0 0 0 1 1\n");
  files.files["block.map"] = map + "}\n}\n";
  file["islands"] = json::parse(
      R"([{"file": "box.json", "at": [0, 5, 0]}, {"name": "sky", "file": "box.json", "at": [300, 60, 0]}])");
  file["voxels"] = json::parse(R"([{"file": "block.json", "at": [100, 0, 0]}])");
  file["maps"] = json::parse(R"([{"name": "map", "file": "block.map", "at": [200, 0, 0], "units_per_m": 32}])");
  const World released = load().world;
  file["scatter"]["avoid_solids"] = true;
  const World world = load().world;
  for (const double x : {0, 100, 200}) {
    EXPECT_GT(released.scatter.placements_in(Rect::around({x, 0}, 17)).size(), 100);
    EXPECT_THAT(world.scatter.placements_in(Rect::around({x, 0}, 17)), IsEmpty()) << x;
    EXPECT_TRUE(pieces_in(world, Rect::around({x + 45, 0}, 22), "pine") ==
                pieces_in(released, Rect::around({x + 45, 0}, 22), "pine"));
  }
  EXPECT_TRUE(world.scatter.placements_in(Rect::around({300, 0}, 30)) ==
              released.scatter.placements_in(Rect::around({300, 0}, 30)));
}

TEST_F(LayeredWorld, AnAddedLayerOutlastsAReloadAndTakesThePlaceOfOneOfItsName) {
  file["ground"]["layers"] = json::parse(R"([{"kind": "stamp", "name": "hill", "height_m": 7}])");
  World world = load().world;
  world.apply(SetAddedLayers{
      {{.name = "hill", .enabled = false}, {.at = {60, 0}, .height_m = {0, 2}, .shape = Layer::Shape::crater}}});
  file["seed"] = 2;
  world.apply(edits_between(world.description(), load().world.description()));
  EXPECT_EQ(world.ground.surface()->at({0, 0}).height, 0);
  EXPECT_EQ(world.ground.surface()->at({60, 0}).height, -2);
  EXPECT_THAT(error_of([&] { world.apply(SetAddedLayers{{{.kind = Kind::road}}}); }),
              HasSubstr("layer.points: there are too few"));
  EXPECT_EQ(world.added_layers().size(), 2);
}

TEST(StrokesFile, ItKeepsEveryValueAndAStrokeChangesFewLines) {
  for_all(20, [](Random& random) {
    Layer layer;
    while (!layer.strokes) layer = random_layer(random, Rect::around({0, 0}, 9000));
    Strokes strokes = *layer.strokes;
    Grid<std::int32_t> wild(40, 3);
    for (std::int32_t& value : wild.values) value = random.below(2 * StrokeGrid::value_limit) - StrokeGrid::value_limit;
    (layer.kind == Kind::paint ? strokes.biomes["a \"b\""] : strokes.heights_mm).write({-20, -1}, wild);
    EXPECT_EQ(read_strokes(write_strokes(strokes, layer.kind), layer.kind).fingerprint(), strokes.fingerprint());
  });
  Layer layer{.kind = Kind::sculpt, .strokes = std::make_shared<const Strokes>()};
  const Ground ground = laid(Ground(), {layer});
  layer.strokes = std::make_shared<const Strokes>(dab(layer, ground, {.size_m = 500}, {0, 0}));
  const std::string before = write_strokes(*layer.strokes, Kind::sculpt);
  const std::string after = write_strokes(dab(layer, ground, {.size_m = 16}, {48, 48}), Kind::sculpt);
  const std::size_t same_first = std::ranges::mismatch(before, after).in1 - before.begin();
  const std::size_t same_last = std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first - before.rbegin();
  EXPECT_GT(before.size(), 100'000);
  EXPECT_LT(after.size() - same_first - same_last, 1600);
}

TEST_F(LayeredWorld, AMissingOrDamagedFileOfStrokesIsAnErrorThatNamesIt) {
  paint({.tool = Tool::biome, .size_m = 12, .target = "mud"});
  const std::string sound = files.files["a.paint"];
  const std::uint64_t fingerprint = load().world.scatter.fingerprint();
  for (std::size_t at = sound.find("\"-1 -1 ") + 1; at < sound.size() - 2; at += 7) {
    files.files["a.paint"] = sound.substr(0, at);
    EXPECT_THAT(error_of([&] { load(); }), HasSubstr("ground.layers[0].file: a.paint")) << at;
    files.files["a.paint"] = sound;
    files.files["a.paint"][at] = sound[at] == 'B' ? 'C' : 'B';
    EXPECT_THAT(error_of([&] { load(); }), HasSubstr("ground.layers[0].file: a.paint")) << at;
  }
  files.files["a.paint"] = "\xef\xbb\xbf";
  for (const char letter : sound) files.files["a.paint"] += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_EQ(load().world.scatter.fingerprint(), fingerprint);
  file["ground"]["layers"][0]["kind"] = "sculpt";
  EXPECT_THAT(error_of([&] { load(); }), HasSubstr("this is a paint layer's file"));
  files.files.erase("a.paint");
  EXPECT_THAT(error_of([&] { load(); }), HasSubstr("a.paint: the file of strokes is missing"));
}

}  // namespace
}  // namespace underfoot::test
