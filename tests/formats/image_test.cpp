#include "formats/image.hpp"

#include <map>

#include "support/files.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename Value>
Grid<Value> three_by_two(std::vector<Value> values) {
  Grid<Value> grid(3, 2);
  grid.values = std::move(values);
  return grid;
}

TEST(Image, KeepsEveryBit) {
  const ImageChannel deep = read_image(png_of(three_by_two<int>({0, 1, 255, 256, 40001, 65535}), 16), "a.png", {});
  EXPECT_THAT(deep.samples.values, ElementsAre(0, 1, 255, 256, 40001, 65535));
  EXPECT_EQ(deep.samples.columns, 3);
  EXPECT_THAT(read_image(png_of(three_by_two<int>({0, 1, 2, 3, 128, 255}), 8), "a.png", {}).samples.values,
              ElementsAre(0, 257, 514, 771, 32896, 65535));
  const Grid<float> metres = three_by_two<float>({-12.5F, 0, 1e-4F, 4810.123F, 1, 2});
  EXPECT_EQ(read_image(exr_of(metres), "a.exr", {}).samples.values, metres.values);
}

// The file is 5 by 3 in tiles of 2 by 2, of half floats, with red along x, green along y and blue at a half.
TEST(Image, ATiledExrOfHalvesGivesEachChannel) {
  const std::string exr = read_file(in_project("tests/formats/tiled.exr"));
  for (int channel = 0; channel < 4; ++channel) {
    const Grid<float> samples = read_image(exr, "a.exr", {channel}).samples;
    ASSERT_EQ(std::pair(samples.columns, samples.rows), std::pair(5, 3));
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 5; ++column)
        EXPECT_EQ(samples.at(column, row), (std::array{column / 4.0, row / 2.0, 0.5, 1.0}[channel]));
    }
  }
}

TEST(Image, AnExrChannelOfIntegersCountsAsMissing) {
  std::string exr = exr_of({2, 2});
  // The one channel's name, and then its type.
  exr.replace(exr.find(std::string("Y\0\2", 3)), 3, std::string("A\0\0", 3));
  EXPECT_THAT(error_of([&] { read_image(exr, "a.exr", {0}); }), HasSubstr("no channel R of floats"));
  EXPECT_THAT(read_image(exr, "a.exr", {3}).samples.values, ElementsAre(1, 1, 1, 1));
}

TEST(Image, RawIsSquareAndLittleEndianUnlessToldOtherwise) {
  const std::string bytes("\x01\x00\x00\x01\xff\xff\x02\x00", 8);
  EXPECT_THAT(read_image(bytes, "A.R16", {}).samples.values, ElementsAre(1, 256, 65535, 2));
  EXPECT_THAT(read_image(bytes, "a.raw", {.raw_big_endian = true}).samples.values, ElementsAre(256, 1, 65535, 512));
  EXPECT_EQ(read_image(bytes + "abcd", "a.raw", {.raw_columns = 2, .raw_rows = 3}).samples.rows, 3);
  EXPECT_THAT(error_of([&] { read_image(bytes + "abcd", "a.raw", {}); }), HasSubstr("\"samples\": [columns, rows]"));
}

TEST(Image, TakesTheChannelAskedFor) {
  const std::string png = write_png({2, 2, Color{1, 2, 3}});
  for (int channel = 0; channel < 3; ++channel) {
    EXPECT_EQ(read_image(png, "a.png", {channel}).samples.values[0], 257 * (channel + 1));
  }
  EXPECT_THAT(error_of([&] { read_image(png, "a.png", {3}); }), HasSubstr("no alpha"));
}

TEST(Image, CutOffAnywhereIsRefusedOrWhole) {
  Random random(1);
  Grid<int> levels(9, 40);
  for (int& level : levels.values) level = random.below(65536);
  Grid<float> metres(9, 40);
  metres.values.assign(levels.values.begin(), levels.values.end());
  for (const std::string& whole : {png_of(levels, 16), exr_of(metres)}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const std::vector<char> cut(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
      const std::string error =
          error_of([&] { EXPECT_EQ(read_image({cut.data(), size}, "a", {}).samples.values, metres.values) << size; });
      ASSERT_TRUE(error != "no error" || size + 12 > whole.size()) << size;
    }
  }
}

TEST(Image, PastTheLimitIsRefusedFromItsHeader) {
  std::string png = png_of({2, 2}, 16);
  png[17] = png[21] = 1;
  EXPECT_THAT(error_of([&] { read_image(png, "a.png", {}); }), HasSubstr("past the limit of 16385"));
  const std::map<std::string, std::string> files{
      {"a.png", png_of({2, 2}, 16)}, {"a.exr", exr_of({2, 2})}, {"a.r16", std::string(8, '\0')}};
  for (const auto& file : files) {
    const auto read = [&](double limit) { read_image(file.second, file.first, {.samples_limit = limit}); };
    EXPECT_EQ(error_of([&] { read(4); }), "no error");
    EXPECT_THAT(error_of([&] { read(3); }), HasSubstr("past the limit of 3"));
  }
}

}  // namespace
}  // namespace underfoot::test
