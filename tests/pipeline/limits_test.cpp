// Jobs that a few lines can ask for and no machine can do. Each would run out of memory if it were begun.
#include <gmock/gmock.h>

#include "formats/gltf.hpp"
#include "pipeline/level_file.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"
#include "underfoot/pipeline/build.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

std::string corners_up_to(int side) {
  const std::string to = std::to_string(side);
  return R"({"materials": [{"id": 1, "name": "stone"}], "voxels": [{"at": [0, 0, 0], "to": [)" + to + "," + to + "," +
         to + R"(], "material": 1, "shape": "outer"}]})";
}

std::string copies_of_volume(int count) {
  std::string list;
  for (int copy = 0; copy < count; ++copy)
    list += R"({"file": "corners.json", "name": "v)" + std::to_string(copy) + "\"},";
  list.pop_back();
  return R"({"voxels": [)" + list + "]}";
}

std::string error_of_navigation(const std::string& path, const MemoryFiles& files, const Rect& region) {
  return error_of([&] {
    Progress unwatched;
    whole_scene(level_of(load_level(path, {}, files, unwatched).solids, region, 16), region);
  });
}

Model rough_ground() {
  return Ground(*hills(1, {{0, 0}, {96, 96}}, 97)).draw(Biomes(), Rect::everywhere(), {0, 0}).front();
}

TEST(Limits, FacesOfPiecesAndVoxelsAreCountedBeforeTheyAreMade) {
  const MemoryFiles rocks{{"world.json", "{}"},
                          {"kit/ball.piece.json", R"({"collision": [{"shape": "sphere", "radius": 1}]})"}};
  EXPECT_EQ(error_of_navigation("world.json", rocks, {{0, 0}, {700, 700}}), "no error");
  EXPECT_THAT(error_of_navigation("world.json", rocks, {{0, 0}, {9e4, 9e4}}), HasSubstr("faces is past the limit"));
  const MemoryFiles voxels{{"world.json", copies_of_volume(200)}, {"corners.json", corners_up_to(31)}};
  EXPECT_THAT(error_of_navigation("world.json", voxels, {{-9, -9}, {99, 99}}), HasSubstr("faces is past the limit"));
}

TEST(Limits, FacesOfPropsAreCountedBeforeTheyAreCopied) {
  std::string map = "{\n\"classname\" \"worldspawn\"\n}\n";
  for (int prop = 0; prop < 20'000; ++prop)
    map += "{\n\"classname\" \"misc_model\"\n\"model\" \"hill.glb\"\n\"nav_role\" \"both\"\n}\n";
  const MemoryFiles files{{"a.map", map}, {"hill.glb", write_glb(std::vector{rough_ground()})}};
  EXPECT_THAT(error_of_navigation("a.map", files, {{0, 0}, {9, 9}}), HasSubstr("faces is past the limit"));
}

TEST(Limits, TrianglesOfCurvedPatchesAreCountedBeforeTheyAreMade) {
  std::string patch = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n";
  for (const char* row :
       {"( ( 0 0 0 0 0 ) ( 0 1 999 0 0 ) ( 0 2 0 0 0 ) )\n", "( ( 1 0 999 0 0 ) ( 1 1 0 0 0 ) ( 1 2 999 0 0 ) )\n",
        "( ( 2 0 0 0 0 ) ( 2 1 999 0 0 ) ( 2 2 0 0 0 ) )\n"}) {
    patch += row;
  }
  patch += ")\n}\n}\n";
  std::string map = "{\n\"classname\" \"worldspawn\"\n";
  for (int copy = 0; copy < 40'000; ++copy) map += patch;
  EXPECT_THAT(error_of_navigation("a.map", {{"a.map", map + "}\n"}}, {{0, 0}, {9, 9}}),
              HasSubstr("20480000 triangles of curved patches is past the limit"));
}

TEST(Limits, CopiesOfAPartAreCountedBeforeTheyAreBuilt) {
  const auto error_with = [](int copies) {
    const MemoryFiles files{{"world.json", copies_of_volume(copies)}, {"corners.json", corners_up_to(25)}};
    Progress unwatched;
    return error_of([&] { build_world(load_world("world.json", files), files, {}, unwatched); });
  };
  EXPECT_EQ(error_with(2), "no error");
  EXPECT_THAT(error_with(1024), HasSubstr("bytes in a .glb is past the limit"));
}

TEST(Limits, AModelIsCountedAsJustLessThanItsFile) {
  const Model model = rough_ground();
  const auto bytes = static_cast<double>(write_glb(std::vector{model}).size());
  EXPECT_THAT(bytes - glb_bytes_of(model), testing::AllOf(testing::Gt(0), testing::Lt(2000)));
}

}  // namespace
}  // namespace underfoot::test
