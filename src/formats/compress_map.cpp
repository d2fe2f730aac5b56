#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <bit>

#include "formats/maps.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

void append_block(const Texels& picture, int left, int top, Compression compression, std::string& blocks) {
  std::array<unsigned char, 64> texels{};
  for (int index = 0; index < 16; ++index) {
    Rgba texel =
        picture.at(std::min(left + index % 4, picture.columns - 1), std::min(top + index / 4, picture.rows - 1));
    if (compression == Compression::bc1) texel.w = 255;
    const std::ptrdiff_t count = compression == Compression::bc5 ? 2 : 4;
    std::copy_n(&texel.x, count, texels.begin() + index * count);
  }
  std::array<unsigned char, 16> block{};
  if (compression == Compression::bc5) {
    stb_compress_bc5_block(block.data(), texels.data());
  } else {
    stb_compress_dxt_block(block.data(), texels.data(), compression == Compression::bc3 ? 1 : 0, STB_DXT_NORMAL);
  }
  blocks.append(block.begin(), block.begin() + (compression == Compression::bc1 ? 8 : 16));
}

}  // namespace

Texels resized(Texels picture, int columns, int rows) {
  if (picture.columns == columns && picture.rows == rows) return picture;
  Texels made(columns, rows);
  if (stbir_resize_uint8(&picture.values.front().x, picture.columns, picture.rows, 0, &made.values.front().x, columns,
                         rows, 0, 4) == 0) {
    throw std::bad_alloc();
  }
  return made;
}

CompressedMap compress_map(Texels picture, Compression compression, double cutoff) {
  const auto rounded = [](int side) { return static_cast<int>(std::clamp(std::bit_ceil(1U * side), 4U, 16384U)); };
  CompressedMap made{rounded(picture.columns), rounded(picture.rows)};
  if (cutoff > 0) bleed_colors(picture, picture);
  picture = resized(std::move(picture), made.columns, made.rows);
  const double coverage = cutoff > 0 ? coverage_of(picture, cutoff) : 1;
  for (;; picture = halved(picture)) {
    throw_if_job_cancelled();
    Texels level = picture;
    if (coverage < 1 && !made.blocks.empty()) match_coverage(level, cutoff, coverage);
    for (int top = 0; top < level.rows; top += 4) {
      for (int left = 0; left < level.columns; left += 4) append_block(level, left, top, compression, made.blocks);
    }
    if (picture.values.size() == 1) return made;
  }
}

}  // namespace underfoot
