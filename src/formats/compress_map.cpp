#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <bit>

#include "formats/image.hpp"
#include "formats/maps.hpp"

namespace underfoot {
namespace {

Grid<Color> resized(Grid<Color> picture, int columns, int rows) {
  if (picture.columns == columns && picture.rows == rows) return picture;
  Grid<Color> made(columns, rows);
  if (stbir_resize_uint8(&picture.values.front().red, picture.columns, picture.rows, 0, &made.values.front().red,
                         columns, rows, 0, 3) == 0) {
    throw std::bad_alloc();
  }
  return made;
}

/// A plain mean of four is many times quicker than `resized`, and reads no further past a chart's edge.
Grid<Color> halved(const Grid<Color>& picture) {
  Grid<Color> half(std::max(picture.columns / 2, 1), std::max(picture.rows / 2, 1));
  for (int row = 0; row < half.rows; ++row) {
    for (int column = 0; column < half.columns; ++column) {
      const int right = std::min(2 * column + 1, picture.columns - 1);
      const int below = std::min(2 * row + 1, picture.rows - 1);
      const auto mean = [&](std::uint8_t Color::* channel) {
        return static_cast<std::uint8_t>((picture.at(2 * column, 2 * row).*channel +
                                          picture.at(right, 2 * row).*channel + picture.at(2 * column, below).*channel +
                                          picture.at(right, below).*channel + 2) /
                                         4);
      };
      half.at(column, row) = {mean(&Color::red), mean(&Color::green), mean(&Color::blue)};
    }
  }
  return half;
}

void append_block(const Grid<Color>& picture, int left, int top, MapKind kind, std::string& blocks) {
  std::array<unsigned char, 64> texels{};
  for (int index = 0; index < 16; ++index) {
    const Color& texel =
        picture.at(std::min(left + index % 4, picture.columns - 1), std::min(top + index / 4, picture.rows - 1));
    const std::array<unsigned char, 4> channels{texel.red, texel.green, texel.blue, 255};
    const std::ptrdiff_t count = kind == MapKind::normal ? 2 : 4;
    std::copy_n(channels.begin(), count, texels.begin() + index * count);
  }
  std::array<unsigned char, 16> block{};
  if (kind == MapKind::normal) {
    stb_compress_bc5_block(block.data(), texels.data());
  } else {
    stb_compress_dxt_block(block.data(), texels.data(), 0, STB_DXT_NORMAL);
  }
  blocks.append(block.begin(), block.begin() + (kind == MapKind::normal ? 16 : 8));
}

}  // namespace

CompressedMap compress_map(std::string_view encoded, MapKind kind) {
  Grid<Color> picture = read_picture(encoded);
  const auto rounded = [](int side) { return static_cast<int>(std::clamp(std::bit_ceil(1U * side), 4U, 16384U)); };
  CompressedMap made{rounded(picture.columns), rounded(picture.rows)};
  for (picture = resized(std::move(picture), made.columns, made.rows);; picture = halved(picture)) {
    for (int top = 0; top < picture.rows; top += 4) {
      for (int left = 0; left < picture.columns; left += 4) append_block(picture, left, top, kind, made.blocks);
    }
    if (picture.values.size() == 1) return made;
  }
}

}  // namespace underfoot
