// stb's writer takes eight times as long, which would be a fifth of the time of making a rock.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "formats/image.hpp"

namespace underfoot {
namespace {

std::string big_endian(std::size_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// Of a pixel's three neighbours, the one that is nearest to the plane through them.
int paeth(int left, int above, int corner) {
  const int from_left = std::abs(above - corner);
  const int from_above = std::abs(left - corner);
  const int from_corner = std::abs(left + above - 2 * corner);
  if (from_left <= std::min(from_above, from_corner)) return left;
  return from_above <= from_corner ? above : corner;
}

/// Each row in PNG's filter 4. Unlike a mean, it keeps the low bits of a picture of six bits at zero.
template <typename Texel>
std::vector<Bytef> filtered(const Grid<Texel>& picture) {
  const std::size_t width = sizeof(Texel) * picture.columns;
  std::vector<Bytef> rows((width + 1) * picture.rows, 4);
  const auto* own = reinterpret_cast<const Bytef*>(picture.values.data());
  for (int row = 0; row < picture.rows; ++row, own += width) {
    for (std::size_t at = 0; at < width; ++at) {
      const int left = at >= sizeof(Texel) ? own[at - sizeof(Texel)] : 0;
      const int above = row > 0 ? *(own + at - width) : 0;
      const int corner = row > 0 && at >= sizeof(Texel) ? *(own + at - width - sizeof(Texel)) : 0;
      rows[row * (width + 1) + 1 + at] = static_cast<Bytef>(own[at] - paeth(left, above, corner));
    }
  }
  return rows;
}

template <typename Texel>
std::string encode(const Grid<Texel>& picture) {
  std::vector<Bytef> rows = filtered(picture);
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) throw std::bad_alloc();
  stream.next_in = rows.data();
  stream.avail_in = static_cast<uInt>(rows.size());
  std::string packed(deflateBound(&stream, stream.avail_in), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  const std::string kind{8, sizeof(Texel) == 3 ? 2 : 6, 0, 0, 0};
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", big_endian(picture.columns) + big_endian(picture.rows) + kind) +
         chunk("IDAT", packed) + chunk("IEND", "");
}

}  // namespace

std::string write_png(const Grid<Color>& picture) { return encode(picture); }

std::string write_png(const Texels& picture) {
  if (coverage_of(picture, 1) < 1) return encode(picture);
  Grid<Color> opaque(picture.columns, picture.rows);
  std::ranges::transform(picture.values, opaque.values.begin(),
                         [](const Rgba& texel) { return Color{texel.x, texel.y, texel.z}; });
  return encode(opaque);
}

}  // namespace underfoot
