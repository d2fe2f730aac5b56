#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "texture/texels.hpp"
#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// The most samples along either side of a picture.
inline constexpr int image_limit = 16385;

/// How a picture's colours stand for heights.
enum class Encoding : std::uint8_t {
  /// One channel, from black to white.
  grey,
  /// Mapbox's: tenths of a metre above -10,000, in red, green and blue as one number.
  terrain_rgb,
  /// Mapzen's: the same in 256ths of a metre above -32,768.
  terrarium,
};

struct ImageOptions {
  /// 0 to 3: red, green, blue or alpha. A grey picture has the same value in the first three.
  int channel = 0;
  /// Without one, it is told from the colours.
  std::optional<Encoding> encoding = Encoding::grey;
  /// A RAW file says nothing of itself. What is not given here is worked out from its size, and held against how
  /// smooth its samples then are.
  int raw_columns = 0;
  int raw_rows = 0;
  int raw_bits = 0;
  std::optional<bool> raw_big_endian{};
  /// A picture with more samples than this in all is refused before it is decoded.
  double samples_limit = 1.0 * image_limit * image_limit;
};

/// One channel of a picture, at its full precision. A sample with no data is not a number.
struct ImageChannel {
  Grid<float> samples;
  /// The sample that stands for 1: the largest that an unsigned type holds, and otherwise 1.
  double white = 1;
  /// The height of a sample of 1, if the file holds real heights. Not a number if their unit is in doubt.
  std::optional<double> unit_m{};
  /// It is of a kind that always holds real heights, and never shares of a range.
  bool is_survey = false;
  /// From one sample to the next, if the file says. Not a number if it is in degrees at an unknown latitude.
  std::optional<Vec2> spacing_m{};
};

/// Reads a PNG, an EXR, a TIFF or an Esri ASCII grid by its bytes, and a `.hgt`, `.raw`, `.r8`, `.r16` or `.r32` by
/// its name. Throws an Error if it is damaged, cut off, ambiguous or past the limit.
ImageChannel read_image(std::string_view bytes, const std::string& file_name, const ImageOptions& options);

/// Whether a projection's name or well-known text is that of web maps, whose metres are true only at the equator.
bool names_web_mercator(std::string_view projection);

/// The media type of a whole PNG, JPEG or WebP file. Throws an Error for anything else.
std::string texture_media_type(std::string_view bytes);

/// A PNG or a JPEG, less its alpha. Throws an Error if it is damaged, cut off or past the limit.
Grid<Color> read_picture(std::string_view bytes);

/// The same with its alpha.
Texels read_texels(std::string_view bytes);
/// Its columns and rows, from its header alone.
glm::ivec2 picture_size(std::string_view bytes);

/// One channel of 32-bit floats, with nothing lost.
std::string write_exr(const Grid<float>& samples);

std::string write_png(const Grid<Color>& picture);
/// It has an alpha channel unless it is all opaque.
std::string write_png(const Texels& picture);

/// A video card keeps no more of a colour than this, and the file is far smaller. Alpha stays as it is.
template <typename Texel>
Grid<Texel> six_bits_of(Grid<Texel> picture) {
  const auto rounded = [](int level) { return static_cast<std::uint8_t>(std::min((level + 2) / 4 * 4, 255)); };
  for (Texel& texel : picture.values) {
    auto* channels = reinterpret_cast<std::uint8_t*>(&texel);
    std::transform(channels, channels + 3, channels, rounded);
  }
  return picture;
}

}  // namespace underfoot
