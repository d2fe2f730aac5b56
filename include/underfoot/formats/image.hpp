#pragma once

#include <string>
#include <string_view>

#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

/// The most samples along either side of a picture.
inline constexpr int image_limit = 16385;

struct ImageOptions {
  /// 0 to 3: red, green, blue or alpha. A grey picture has the same value in the first three.
  int channel = 0;
  /// A RAW file does not say its size. With 0 it must be square.
  int raw_columns = 0;
  int raw_rows = 0;
  bool raw_big_endian = false;
  /// A picture with more samples than this in all is refused before it is decoded.
  double samples_limit = 1.0 * image_limit * image_limit;
};

/// One channel of a picture, at its full precision.
struct ImageChannel {
  Grid<float> samples;
  /// The sample that stands for 1: 65,535 for PNG and RAW, and 1 for EXR.
  double white = 1;
};

/// Reads a PNG or an EXR, or 16-bit RAW if `file_name` ends in `.r16` or `.raw`.
/// Throws an Error if it is damaged, cut off or past the limit.
ImageChannel read_image(std::string_view bytes, const std::string& file_name, const ImageOptions& options);

/// The media type of a whole PNG, JPEG or WebP file. Throws an Error for anything else.
std::string texture_media_type(std::string_view bytes);

/// A PNG or a JPEG, less its alpha. Throws an Error if it is damaged, cut off or past the limit.
Grid<Color> read_picture(std::string_view bytes);

/// One channel of 32-bit floats, with nothing lost.
std::string write_exr(const Grid<float>& samples);

std::string write_png(const Grid<Color>& picture);
/// With an `alpha` of the same size.
std::string write_png(const Grid<Color>& picture, const Grid<std::uint8_t>& alpha);

}  // namespace underfoot
