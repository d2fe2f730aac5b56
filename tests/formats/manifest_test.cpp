#include "formats/manifest.hpp"

#include "geometry/hull.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view full_manifest = R"({"id": "tor", "class": "landform", "family": "granite", "seed": 3,
 "studio": {"artist": "", "revision": [1, 2]}, "footprint_m": 2.5, "height_m": 4, "up": "world", "sink_m": 0.1,
 "slope_max_deg": 30.0, "tip": true, "walk_over": true, "biomes": ["fell"],
 "collision": [{"shape": "cylinder", "radius": 1, "height": 2, "at": [0, 1, 0]},
               {"shape": "box", "size": [4, 1, 2], "at": [0, 3, 0], "rotate_deg": [0, 90, 0]},
               {"shape": "sphere", "radius": 0.5, "at": [1, 0, 0]},
               {"shape": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], "at": [0, 5, 0]}],
 "lods": [{"node": "near", "triangles": 300}, {"node": "middle", "shadow": true}, {"node": "far"}],
 "sockets": [{"kind": "top", "at": [0, 4, 0], "dir": [0, 0, 1]}]})";

TEST(Manifest, ReadsEveryKeyAndAllowsOthers) {
  Warnings warnings;
  const Piece piece = read_manifest(full_manifest, "tor", warnings);
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(
      std::tie(piece.class_name, piece.family, piece.footprint_m, piece.height_m, piece.sink_m, piece.slope_max_deg),
      std::tuple("landform", "granite", 2.5, 4.0, 0.1, 30.0));
  EXPECT_TRUE(piece.tip && piece.walk_over && piece.up == Up::world);
  EXPECT_THAT(piece.biomes, testing::ElementsAre("fell"));
  EXPECT_TRUE(piece.levels.at(0).shadow && piece.levels.at(1).shadow && !piece.levels.at(2).shadow);
  EXPECT_EQ(piece.sockets.at(0).direction, Vec3(0, 0, 1));
  std::vector<Vec3> tops;
  for (const Polytope& solid : polytopes_of(piece)) tops.push_back(bounds_of(convex_hull(solid.points).value()).max);
  EXPECT_THAT(tops, testing::ElementsAre(Vec3(1, 2, 1), Vec3(1, 3.5, 2), Vec3(1.5, 0.5, 0.5), Vec3(1, 6, 1)));

  const Piece again = read_manifest(write_manifest(piece), "tor", warnings);
  EXPECT_EQ(write_manifest(again), write_manifest(piece));
  EXPECT_EQ(polytopes_of(again)[1].points, polytopes_of(piece)[1].points);
}

TEST(Manifest, WarnsOfALikelySlip) {
  Warnings warnings;
  read_manifest(R"({"colision": [], "sink": 1, "notes": "", "radius_m": 2})", "a", warnings);
  ASSERT_EQ(warnings.size(), 3U);
  EXPECT_EQ(warnings[0].text(), R"(colision: this key is not read; did you mean "collision"?)");
}

TEST(Manifest, NamesTheKeyAtFault) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"({"id": "b"})", "id: \"b\" is not the file's name"},
           {R"({"up": "sky"})", "up: unknown direction"},
           {R"({"footprint_m": 1e9})", "footprint_m: 1000000000 is out of range"},
           {R"({"collision": [{"shape": "cone"}]})", "collision[0].shape: unknown shape"},
           {R"({"collision": [{"shape": "sphere"}]})", "collision[0].radius: the key is missing"},
           {R"({"collision": [{"shape": "box", "size": [1, 0, 1]}]})", "collision[0].size: 0 is out of range"},
           {R"({"collision": [{"shape": "hull", "points": [[0,0,0],[1,0,0],[0,1,0],[1,1,0]]}]})", "no volume"}}) {
    Warnings warnings;
    const std::string& manifest = text;
    EXPECT_THAT(error_of([&] { read_manifest(manifest, "a", warnings); }), HasSubstr(expected));
  }
}

}  // namespace
}  // namespace underfoot::test
