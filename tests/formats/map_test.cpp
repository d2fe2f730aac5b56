#include <regex>

#include "formats/map_file.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

const std::string slab = box({0, 0, -16}, {128, 64, 0});

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

CompiledMap compiled(const std::string& text, const std::string& rules = "{}") {
  return compile_map(read_map(text), read_map_rules(rules));
}

std::vector<MapBody> drawn(const CompiledMap& map) {
  Progress progress;
  return bodies_of(map, [](const std::string& /*texture*/) { return Vec2(64, 32); }, 1, progress);
}

TEST(MapFile, EveryDialectAndWayOfSavingGivesTheSameBrush) {
  const std::string clean = world(slab);
  const std::string valve = replaced(clean, "0 0 0 1 1", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
  const std::string matrices =
      world("{\nBRUSHDEF\n" + replaced(slab, "stone 0 0 0 1 1", "( ( 0.01 0 0 ) ( 0 0.01 0 ) ) stone 0 0 0") + "}\n");
  for (const std::string& text :
       {valve, matrices, replaced(valve, " 1 1\n", " 1 1 134217728 0 0\n"),
        "\xef\xbb\xbf" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", " // {\r"), replaced(clean, " ", "\t "),
        replaced(replaced(valve, R"(([(\[]) )", "$1"), R"( ([)\]]))", "$1"), replaced(clean, "stone", "{Grate"),
        replaced(clean, "stone", "\"old stone\""), replaced(clean, "128", "+1.28E2"),
        replaced(clean, "classname\" \"worldspawn", "ClassName\" \"WorldSpawn"),
        replaced(clean, "spawn\"", "spawn\"\n\"wad\" \"c:\\wads\\\"\n\"message\" \"say \\\"}\\\" now\"")}) {
    SCOPED_TRACE(text);
    const CompiledMap map = compiled(text);
    EXPECT_TRUE(map.warnings.empty());
    EXPECT_EQ(map.entities.at(0).entity.class_name(), "worldspawn");
    EXPECT_EQ(std::get<Polytope>(map.entities[0].solids().at(0).shape).points,
              compiled(clean).entities[0].brushes[0].polytope.points);
  }
}

TEST(MapFile, ABrokenBrushIsSkippedWithItsLine) {
  const std::string open = slab.substr(0, slab.rfind("( ", slab.rfind("( ", slab.rfind("( ") - 1) - 1)) + "}\n";
  for (const std::string& broken : {open, box({0, 0, 0}, {64, 64, 0}), box({0, 0, 8}, {64, 64, 0}),
                                    replaced(slab, "128", "nan"), replaced(slab, "stone 0 0", "{stone"),
                                    std::string("{\n}\n"), std::string("{\npatchDef2\n{\nx\n( 2 3 0 0 0 )\n}\n}\n")}) {
    const CompiledMap map = compiled(world(std::string(slab).append(broken).append(slab)));
    ASSERT_EQ(map.warnings.size(), 1) << broken;
    EXPECT_THAT(map.warnings[0].text(), HasSubstr("line 11: a broken brush is skipped"));
    EXPECT_EQ(map.entities.at(0).brushes.size(), 2);
  }
}

TEST(MapFile, ACutOffFileIsRefusedWithItsLastLine) {
  const std::string text = world(slab + slab);
  for (std::size_t size = 1; size + 2 <= text.size(); ++size) {
    const std::string line = std::to_string(1 + std::ranges::count(text.substr(0, size - 1), '\n'));
    EXPECT_THAT(error_of([&] { read_map(text.substr(0, size)); }), HasSubstr("line " + line + ": the file is cut off"));
  }
  EXPECT_THAT(error_of([] { read_map("// nothing\n"); }), HasSubstr("empty"));
  EXPECT_THAT(error_of([] { read_map("\xff\xfe{"); }), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of([] { read_map("Version 2\n{"); }), HasSubstr("line 1: expected \"{\", not \"Version\""));
}

TEST(MapRules, SayWhatIsSolidAndCanBeChanged) {
  const auto is_solid = [](const std::string& class_name, const std::string& texture, const std::string& rules = "{}") {
    const CompiledEntity one = compiled(entity(class_name, box({0, 0, 0}, {8, 8, 8}, texture)), rules).entities.at(0);
    return !one.moves() && !one.solids().empty();
  };
  for (const char* name : {"func_detail", "FUNC_WALL", "func_detail_wall", "func_group", "my_own"})
    EXPECT_TRUE(is_solid(name, "stone")) << name;
  for (const char* name :
       {"trigger_once", "func_illusionary", "func_detail_illusionary", "func_door", "func_plat", "func_train"})
    EXPECT_FALSE(is_solid(name, "stone")) << name;
  for (const char* name : {"CLIP", "common/playerclip", "sky4", "skip", "common/caulk", "{fence", "waterfall_rock"})
    EXPECT_TRUE(is_solid("worldspawn", name)) << name;
  for (const char* name : {"*LAVA1", "hint", "common/trigger", "liquids/clear", "*waterskip"})
    EXPECT_FALSE(is_solid("worldspawn", name)) << name;
  EXPECT_FALSE(is_solid("my_own", "stone", R"({"classes": {"My_*": "illusion"}})"));
  EXPECT_TRUE(is_solid("worldspawn", "*lava1", R"({"textures": {"*lava*": "solid"}})"));
  EXPECT_TRUE(compiled(world(replaced(slab, " 1 1\n", " 1 1 32 0 0\n"))).entities[0].solids().empty());
  const std::string flagged = world(slab) + entity("func_wall", slab, {"spawnflags", "1792"});
  EXPECT_EQ(compiled(flagged, R"({"skip_spawnflags": 512})").entities.size(), 1);
  EXPECT_EQ(compiled(flagged, R"({"skip_spawnflags": 2048})").entities.size(), 2);
  EXPECT_THAT(error_of([] { read_map_rules(R"({"classes": {"a": "dor"}})"); }), HasSubstr("did you mean \"door\""));
}

TEST(MapRules, LayersThatTrenchBroomOmitsTakeTheirGroupsAndEntitiesAlong) {
  const std::string layers =
      entity("func_group", slab, {"_tb_type", "_tb_layer", "_tb_id", "1", "_tb_layer_omit_from_export", "1"}) +
      entity("func_group", slab, {"_tb_type", "_tb_group", "_tb_id", "2", "_tb_layer", "1"}) +
      entity("func_wall", slab, {"_tb_group", "2"}) +
      entity("func_group", slab, {"_tb_type", "_tb_layer", "_tb_id", "3"}) +
      entity("func_door", slab, {"_tb_layer", "3"}) + entity("light", "");
  EXPECT_EQ(compiled(world(slab) + layers).entities.size(), 4);
  EXPECT_EQ(compiled(entity("worldspawn", slab, {"_tb_layer_omit_from_export", "1"}) + layers).entities.size(), 2);
}

TEST(MapBodies, HaveTheEditorsUvsInEachDialect) {
  const auto uv_on_top = [](const std::string& text) {
    const Mesh mesh = drawn(compiled(text)).at(0).meshes.at("stone");
    for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
      if (mesh.normals[index].y > 0.9 && quake.to_map(mesh.positions[index]) == Vec3(128, 64, 0))
        return Vec2(mesh.uvs[index]);
    }
    return Vec2(not_a_number);
  };
  EXPECT_EQ(uv_on_top(world(slab)), Vec2(2, -2));
  EXPECT_EQ(uv_on_top(world(replaced(slab, "0 0 0 1 1", "16 8 90 2 1"))), Vec2(48.0 / 64, 136.0 / 32));
  EXPECT_EQ(uv_on_top(world(replaced(slab, "0 0 0 1 1", "[ 0 1 0 16 ] [ 1 0 0 8 ] 90 2 1"))),
            Vec2(48.0 / 64, 136.0 / 32));
  EXPECT_EQ(uv_on_top(world("{\nbrushDef\n" + replaced(slab, "stone 0 0 0 1 1", "( ( 0.5 0 1 ) ( 0 0.25 2 ) ) stone") +
                            "}\n")),
            Vec2(33, 34));
}

TEST(MapBodies, DoorwaysArePunchedAndHiddenFacesLeftOut) {
  const auto area = [](const std::string& text) {
    double sum = 0;
    const CompiledMap map = compiled(text);
    const std::vector<MapBody> bodies = drawn(map);
    for (const auto& [texture, mesh] : bodies[0].meshes) {
      for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle)
        sum += glm::length(mesh.face_normal(triangle)) / 2;
    }
    return sum;
  };
  const std::string two = box({0, 0, 0}, {64, 64, 64}) + box({64, 0, 0}, {96, 32, 32});
  EXPECT_EQ(area(subtractive(two)), 24 + 6 - 2);
  EXPECT_EQ(area(world(two + box({0, 0, 0}, {32, 32, 64}))), 24 + 6 - 2);
  EXPECT_EQ(area(world(two + box({-8, -8, -8}, {128, 128, 128}, "clip"))), 24 + 6 - 2);
}

TEST(MapBodies, ACurvedPatchIsGroundWithinAUnit) {
  std::string patch = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n";
  for (const char* column : {"0 Y 0", "128 Y 64", "256 Y 0"}) {
    patch += "(";
    for (const char* y : {"0", "64", "128"}) patch += " ( " + replaced(column, "Y", y) + " 0 0 )";
    patch += " )\n";
  }
  const std::string map = world(patch + ")\n}\n}\n");
  const Mesh mesh = drawn(compiled(map)).at(0).meshes.at("stone");
  EXPECT_GT(mesh.face_normal(0).y, 0);
  EXPECT_GT(mesh.normals.at(0).y, 0.8);
  Level level(map);
  const Path path = level.path({8, 64, 8}, {248, 64, 8});
  EXPECT_GT(path.points.size(), 4);
  for (const Vec3& point : path.points) EXPECT_NEAR(point.z, point.x * (256 - point.x) / 512, 1);
}

// The file is `underfoot nav --drop 128` of a ledge with a door and a ladder. It must never be made again.
TEST(NavFile, Format1StillOpens) {
  const SavedNavigation saved = read_nav_file(read_file(in_project("tests/formats/format_1.ufnav")));
  EXPECT_EQ(saved.meshes.at(0)->agent, player(128));
  EXPECT_EQ(saved.navigation->gates.at(0).name, "door");
  const Path path = NavQuery(in_tiles(saved.navigation, *saved.meshes[0]))
                        .find(quake.to_world({20, 32, 0}), quake.to_world({200, 32, 96}));
  EXPECT_NEAR(path.length_m * 32, 180 + 96, 0.01);
}

// The file is `underfoot nav` of flat ground with a column of water at the origin. It must never be made again.
TEST(NavFile, Format2StillOpens) {
  const SavedNavigation saved = read_nav_file(read_file(in_project("tests/formats/format_2.ufnav")));
  Progress progress;
  NavQuery finder(in_tiles(saved.navigation, fit_agent(*saved.navigation, {.radius_m = 0.2}, 1, progress)));
  EXPECT_NEAR(finder.find({-2, 0, 0.5}, {3, 0, 0.5}).length_m, 5.12, 0.01);
}

TEST(NavFile, LoadsWholeAndRefusesAnyDamage) {
  const Level level(read_file(in_project("examples/keep/keep.map")), player(128, 32, 64));
  const std::string bytes = write_nav_file({level.navigation, {level.mesh}, quake});
  EXPECT_TRUE(write_nav_file(read_nav_file(bytes)) == bytes);
  for_all(40, [&](Random& random) {
    std::string damaged = bytes;
    const int at = 16 + random.below(random.chance(0.3) ? 40 : static_cast<int>(bytes.size()) - 16);
    damaged[at] ^= 1;
    EXPECT_THAT(error_of([&] { read_nav_file(damaged); }), HasSubstr("cut off or damaged"));
    EXPECT_THAT(error_of([&] { read_nav_file(bytes.substr(0, at)); }), HasSubstr("cut off or damaged"));
  });
}

TEST(MapFile, NumbersAfterAFaceAreFlagsInQuake2AndNothingInQuake3) {
  const auto role_in = [](const std::string& header, const std::string& flags, const std::string& more = "") {
    const std::string text = header + world(replaced(slab, " 1 1\n", " 1 1 " + flags + "\n") + more);
    return compiled(text).entities.at(0).brushes.at(0).role;
  };
  const TextureRole plain = role_in("", "0 0 0");
  EXPECT_EQ(role_in("", "32 0 0"), TextureRole::liquid);
  EXPECT_NE(role_in("// Game: Quake 2\n", "0 4 0"), plain);
  for (const char* flags : {"0 4 0", "32 0 0", "134217728 256 0"}) {
    EXPECT_EQ(role_in("// Game: Quake 3\r\n", flags), plain) << flags;
    EXPECT_EQ(role_in("", flags, box({0, 0, 64}, {8, 8, 72}, "common/caulk")), plain) << flags;
  }
}

TEST(MapFile, OneSavedInLatin1GivesASoundModelAndNamesTheTexture) {
  const ScratchFolder folder;
  folder.write("old.map", entity("worldspawn", box({0, 0, -16}, {64, 64, 0}, "b\xe9ton"), {"message", "Ch\xe2teau"}) +
                              entity("func_door", slab,
                                     {"targetname",
                                      "entr\xe9"
                                      "e"}));
  const Outcome outcome = run_underfoot({"map", folder / "old.map", "-o", folder / "old.glb"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("old.map: line "), HasSubstr("not in UTF-8")));
  EXPECT_EQ(gltf_errors(folder / "old.glb"), "");
}

TEST(MapBodies, TangentsFollowTurnedAndMirroredUvs) {
  for (const char* mapping : {"0 0 0 1 1", "0 0 37 1 1", "0 0 0 -1 1", "0 0 90 1 -2"}) {
    const Mesh mesh = drawn(compiled(world(replaced(slab, "0 0 0 1 1", mapping)))).at(0).meshes.begin()->second;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const std::uint32_t own = mesh.indices[first];
      const glm::vec3 tangent(mesh.tangents.at(own));
      // glTF's second axis points up the picture, where V falls.
      const glm::vec3 down = -glm::cross(mesh.normals[own], tangent) * mesh.tangents[own].w;
      glm::vec2 agreement(0);
      for (const std::uint32_t other : {mesh.indices[first + 1], mesh.indices[first + 2]}) {
        const glm::vec3 edge = mesh.positions[other] - mesh.positions[own];
        agreement += (mesh.uvs[other] - mesh.uvs[own]) * glm::vec2(glm::dot(edge, tangent), glm::dot(edge, down));
      }
      EXPECT_GT(std::min(agreement.x, agreement.y), 0) << mapping;
    }
  }
}

}  // namespace
}  // namespace underfoot::test
