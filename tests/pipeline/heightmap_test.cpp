// The TIFFs are what GDAL makes of ramp.asc, which is 21 by 18 samples of 2.5 m with no data at one of them.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "formats/image.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Heights = std::function<double(int column, int row)>;

std::string sample_file(const std::string& name) {
  return read_file(in_project("tests/fuzz/corpus/heightmap/" + name));
}

Heightfield ground_of(const std::string& name, const std::string& bytes, json keys = json::object()) {
  keys.update({{"kind", "heightmap"}, {"file", name}});
  const MemoryFiles files{{"world.json", json{{"ground", keys}}.dump()}, {name, bytes}};
  return *load_world("world.json", files).world.ground.heightfield();
}

double ramp(int column, int row) { return column == 4 && row == 3 ? not_a_number : 100 + 2 * column + 16 * row; }

void expect_heights(const Heightfield& ground, const glm::ivec2& size, const Heights& due, double within_m = 1e-3) {
  const Grid<float>& heights = ground.heights_m();
  ASSERT_EQ(glm::ivec2(heights.columns, heights.rows), size);
  for (int index = 0; index < size.x * size.y; ++index)
    ASSERT_THAT(1.0 * heights.values[index],
                testing::NanSensitiveDoubleNear(due(index % size.x, index / size.x), within_m))
        << index;
}

/// Smooth, from 0 to 1, and like no other layout of the same samples.
Heights hills_of(Random& random) {
  const Vec2 waves = random.within({{0.03, 0.03}, {0.2, 0.2}});
  const Vec2 phase = random.within({{0, 0}, {6, 6}});
  return [=](int column, int row) {
    return 0.5 + 0.3 * std::sin(column * waves.x + phase.x) + 0.19 * std::sin(row * waves.y + phase.y);
  };
}

template <typename Sample>
std::string raw_of(const glm::ivec2& size, const Heights& heights, double white = 1, bool is_big_endian = false) {
  std::string bytes;
  for (int index = 0; index < size.x * size.y; ++index) {
    auto word = std::bit_cast<std::array<char, sizeof(Sample)>>(
        static_cast<Sample>(heights(index % size.x, index / size.x) * white));
    if (is_big_endian) std::ranges::reverse(word);
    bytes.append(word.begin(), word.end());
  }
  return bytes;
}

TEST(Heightmaps, AGeoTiffGivesMetresItsPixelSizeAndHolesHoweverItIsStored) {
  for (const char* name : {"float.tif", "lzw_tiles.tif", "deflate_big_endian.tif", "zstd_bigtiff.tif"}) {
    SCOPED_TRACE(name);
    const Heightfield ground = ground_of("DEM.TIFF", sample_file(name));
    expect_heights(ground, {21, 18}, ramp);
    EXPECT_EQ(ground.bounds().size(), Vec2(50, 42.5));
  }
  expect_heights(ground_of("a.tif", sample_file("south_up.tif")), {21, 18},
                 [](int column, int row) { return ramp(column, 17 - row); });
  expect_heights(ground_of("a.tif", sample_file("scaled.tif")), {21, 18},
                 [](int column, int row) { return 10 + ramp(column, row) / 2; });
  EXPECT_EQ(ground_of("a.tif", sample_file("float.tif"), {{"size_m", 99}}).bounds().size(), Vec2(99));
}

TEST(Heightmaps, DegreesMercatorAndFeetBecomeMetresOnTheGround) {
  // At 60° north, a degree is 55,800 m along the parallel and 111,412 m along the meridian.
  const Vec2 size_m = ground_of("a.tif", sample_file("degrees.tif")).bounds().size();
  EXPECT_NEAR(size_m.x, 0.020 * 55'800, 1);
  EXPECT_NEAR(size_m.y, 0.017 * 111'412, 1);
  EXPECT_NEAR(ground_of("a.tif", sample_file("mercator.tif")).bounds().size().x, 25, 0.01);
  EXPECT_THAT(error_of([] { ground_of("a.tif", sample_file("feet.tif")); }), HasSubstr("[0, 0.3048] for feet"));
  const Heightfield feet = ground_of("a.tif", sample_file("feet.tif"), {{"height_m", {0, 0.3048}}});
  expect_heights(feet, {21, 18}, [](int column, int row) { return 0.3048 * ramp(column, row); });
  EXPECT_NEAR(feet.bounds().size().x, 15.24, 1e-3);
  EXPECT_THAT(error_of([] { ground_of("a.tif", sample_file("float.tif"), {{"height_m", {100, 412}}}); }),
              HasSubstr("would multiply"));
}

TEST(Heightmaps, AUnitThatOnlyACodeOrAFileBesideItGivesIsNeverTakenForMetres) {
  EXPECT_THAT(error_of([] { ground_of("a.tif", sample_file("feet_by_code.tif")); }), HasSubstr("size_m"));
  expect_heights(ground_of("a.tif", sample_file("heights_in_feet.tif")), {21, 18},
                 [](int column, int row) { return 0.3048 * ramp(column, row); });
  EXPECT_NEAR(ground_of("a.tif", sample_file("esri_mercator.tif")).bounds().size().x, 25, 0.01);
  const auto error_beside = [](const std::string& projection) {
    const MemoryFiles files{{"world.json", R"({"ground": {"kind": "heightmap", "file": "a.asc"}})"},
                            {"a.asc", sample_file("ramp.asc")},
                            {"a.prj", projection}};
    return error_of([&] { load_world("world.json", files); });
  };
  EXPECT_EQ(error_beside(R"(PROJCS["UTM_Zone_32N",UNIT["Meter",1.0]])"), "no error");
  EXPECT_THAT(error_beside(R"(PROJCS["StatePlane",UNIT["Foot_US",0.3048]])"), HasSubstr("height_m"));
  EXPECT_THAT(error_beside(R"(PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere"])"), HasSubstr("size_m"));
  EXPECT_THAT(error_of([] { ground_of("a.asc", "ncols 2 nrows 2 xllcorner 7 yllcorner 46 cellsize 0.04 1 2 3 4"); }),
              HasSubstr("size_m"));
}

TEST(Heightmaps, AnUnsignedSurveyHoldsRealHeightsUnlessItFillsItsRange) {
  expect_heights(ground_of("a.tif", sample_file("unsigned.tif"), {{"height_m", {0, 0.5}}}), {21, 18},
                 [](int column, int row) { return ramp(column, row) / 2; });
  expect_heights(ground_of("a.tif", sample_file("stretched.tif"), {{"height_m", {0, 500}}}), {21, 18}, ramp, 0.01);
}

TEST(Heightmaps, PackedHeightsMayBeInATiffAndHaveBlackHoles) {
  for (const char* name : {"terrarium.png", "terrarium.tif"}) {
    expect_heights(
        ground_of(name, sample_file(name)), {12, 12},
        [](int column, int row) { return column == 4 && row == 3 ? not_a_number : 200 + 13 * column + 9.3 * row; },
        0.005);
  }
}

TEST(Heightmaps, AnAsciiGridReadsTheSameHoweverItIsSaved) {
  const std::string clean = sample_file("ramp.asc");
  const auto with = [&](const char* pattern, const char* text) {
    return std::regex_replace(clean, std::regex(pattern), text);
  };
  for (const std::string& text :
       {clean, "\xef\xbb\xbf" + with("\n", " \r\n"), with("\n", "\r"), with(" ", "\t  "), with(" ", "\n"),
        with("ncols", "NCOLS"), with("corner", "Center"), with("2\\.5", "2,5"), with(" 102 ", " +1.02E+2 "),
        with("NODATA_value -9999\n", ""), with("-9999", "nan"), with("cellsize 2.5", "dx 2.5 dy 2.5")}) {
    SCOPED_TRACE(text.substr(0, 120));
    const Heightfield ground = ground_of("dem.ASC", text);
    expect_heights(ground, {21, 18}, ramp);
    EXPECT_EQ(ground.bounds().size(), Vec2(50, 42.5));
  }
  const auto error_in = [](const std::string& text) { return error_of([&] { ground_of("a.asc", text); }); };
  EXPECT_THAT(error_in(with(" 118 ", " 1l8 ")), HasSubstr(R"(line 7: "1l8" is not a number)"));
  EXPECT_THAT(error_in(with("nrows 18", "nrows 19")), HasSubstr("fewer samples"));
  EXPECT_THAT(error_in(with("nrows 18", "nrows 17")), HasSubstr("more samples"));
}

TEST(Heightmaps, AnSrtmTileIsSignedMetresAndItsNameGivesItsSize) {
  const Heights slope = [](int column, int row) { return column == 9 ? -32768 : column + 2 * row - 400; };
  const std::string bytes = raw_of<std::int16_t>({1201, 1201}, slope, 1, true);
  const Heightfield ground = ground_of("N59E007.hgt", bytes);
  expect_heights(ground, {1201, 1201},
                 [&](int column, int row) { return column == 9 ? not_a_number : slope(column, row); });
  EXPECT_NEAR(ground.bounds().size().x, 56'640, 60);
  EXPECT_NEAR(ground.bounds().size().y, 111'400, 60);
  EXPECT_THAT(error_of([&] { ground_of("tile.hgt", bytes); }), HasSubstr("size_m"));
}

TEST(Heightmaps, BareSamplesAreReadRightOrRefusedWithTheKeyThatSettlesThem) {
  for_all(20, [](Random& random) {
    const Heights hills = hills_of(random);
    const Heights metres = [&](int column, int row) { return 100 * hills(column, row); };
    expect_heights(ground_of("a.r32", raw_of<float>({64, 64}, metres)), {64, 64}, metres);
    expect_heights(ground_of("a.raw", raw_of<std::uint16_t>({64, 64}, hills, 65535)), {64, 64}, metres, 0.002);
    for (const int side : {64, 65})
      expect_heights(ground_of("a.raw", raw_of<std::uint8_t>({side, side}, hills, 255)), {side, side}, metres, 0.4);

    const auto expect_settled = [&](const std::string& bytes, const glm::ivec2& size, const json& key) {
      EXPECT_THAT(error_of([&] { ground_of("a.raw", bytes); }), HasSubstr('"' + key.begin().key() + '"'));
      expect_heights(ground_of("a.raw", bytes, key), size, metres, 0.4);
    };
    expect_settled(raw_of<std::uint16_t>({128, 32}, hills, 65535), {128, 32}, {{"samples", {128, 32}}});
    expect_settled(raw_of<std::uint8_t>({128, 64}, hills, 255), {128, 64}, {{"samples", {128, 64}}});
    expect_settled(raw_of<std::uint16_t>({64, 64}, hills, 65535, true), {64, 64}, {{"byte_order", "big"}});
    expect_settled(raw_of<float>({64, 64}, metres), {64, 64}, {{"bits", 32}});
  });
}

TEST(Heightmaps, HeightsPackedIntoColoursAreUnpackedAndATintedPictureIsNot) {
  for_all(10, [](Random& random) {
    const Heights hills = hills_of(random);
    const Heights metres = [&](int column, int row) { return 200 + 400 * hills(column, row); };
    const auto png_with = [&](const std::function<int(double)>& number_of) {
      Grid<Color> colors(64, 48);
      for (int index = 0; index < 64 * 48; ++index) {
        const int number = number_of(metres(index % 64, index / 64));
        const auto byte = [&](int shift) { return static_cast<std::uint8_t>(number >> shift); };
        colors.values[index] = {byte(16), byte(8), byte(0)};
      }
      return write_png(colors);
    };
    const std::string mapbox = png_with([](double height) { return static_cast<int>((height + 10000) * 10); });
    const std::string mapzen = png_with([](double height) { return static_cast<int>((height + 32768) * 256); });
    expect_heights(ground_of("a.png", mapbox), {64, 48}, metres, 0.101);
    expect_heights(ground_of("a.png", mapzen), {64, 48}, metres, 0.005);
    expect_heights(ground_of("a.png", mapzen, {{"encoding", "Terrarium"}}), {64, 48}, metres, 0.005);
    const std::string tinted = png_with([](double height) {
      const auto grey = static_cast<int>(height / 600 * 255);
      return grey * 65536 + grey * 3 / 4 * 256 + grey / 2;
    });
    expect_heights(ground_of("a.png", tinted, {{"height_m", {0, 600}}}), {64, 48}, metres, 2.4);
  });
}

// Both are 2 by 3, with 1 to 6 from the top left.
TEST(Heightmaps, AnExrGivesTheSameGroundBottomUpOrWithAlpha) {
  for (const char* name : {"bottom_up.exr", "grey_alpha.exr"}) {
    expect_heights(ground_of("a.exr", read_file(in_project(fmt::format("tests/formats/{}", name)))), {2, 3},
                   [](int column, int row) { return 1 + column + 2 * row; });
  }
}

TEST(Heightmaps, ATiffThatIsCutOffAnywhereIsRefusedOrWhole) {
  for (const char* name : {"float.tif", "lzw_tiles.tif", "deflate_big_endian.tif"}) {
    const std::string whole = sample_file(name);
    for (std::size_t size = 0; size < whole.size(); ++size)
      std::ignore = error_of([&] { expect_heights(ground_of("a.tif", whole.substr(0, size)), {21, 18}, ramp); });
  }
}

}  // namespace
}  // namespace underfoot::test
