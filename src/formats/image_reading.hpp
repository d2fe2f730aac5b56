#pragma once

#include <fmt/core.h>

#include <span>

#include "formats/image.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

// What the readers of each kind of image share.

inline const unsigned char* data_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

[[noreturn]] inline void damaged_image(std::string_view reason) {
  throw Error("", fmt::format("the image is cut off or damaged ({})", reason), "export or copy it again");
}

inline void require_size(double columns, double rows, const ImageOptions& options) {
  require_at_most("", std::max(columns, rows), image_limit, "samples along a side", "scale the image down");
  require_at_most("", columns * rows, options.samples_limit, "samples", "scale the image down");
}

/// The metres east and south that a step of so many degrees covers at a latitude, on the WGS 84 ellipsoid.
inline Vec2 metres_of_degrees(const Vec2& degrees, double latitude_deg) {
  constexpr double equator_m = 6378137 * std::numbers::pi / 180;
  constexpr double eccentricity_squared = 0.00669437999014;
  const SinCos latitude = sin_cos_deg(std::clamp(latitude_deg, -89.0, 89.0));
  const double squash = 1 - eccentricity_squared * latitude.sin * latitude.sin;
  return degrees * Vec2(latitude.cos, (1 - eccentricity_squared) / squash) * (equator_m / std::sqrt(squash));
}

/// Of a survey that names none.
inline constexpr double usual_no_data = -9999;

/// Surveys mark a void with the least number of their type, whether or not their header says so.
inline float height_or_void(double sample) {
  return static_cast<float>(sample <= -32767 || sample > 1e30 ? not_a_number : sample);
}

ImageChannel read_exr(std::string_view bytes, const ImageOptions& options);
ImageChannel read_tiff(std::string_view bytes, const ImageOptions& options);
bool is_ascii_grid(std::string_view bytes);
ImageChannel read_ascii_grid(std::string_view text, const ImageOptions& options);
/// `bits` is 0 if it is not known.
ImageChannel read_raw(std::string_view bytes, int bits, const ImageOptions& options);
/// An SRTM tile, whose name gives its place.
ImageChannel read_hgt(std::string_view bytes, const std::string& name, const ImageOptions& options);

/// A picture of 16-bit red, green, blue and alpha, each widened from 8 bits.
struct ColorPixels {
  std::span<const std::uint16_t> values;
  int columns = 0;
  int rows = 0;
};
/// Throws an Error if an encoding is asked of a picture that does not have 8-bit colours.
bool may_be_packed(bool has_8_bit_colors, const ImageOptions& options);
/// Nothing if the picture is grey or tinted. Throws an Error if the colours leave it in doubt.
std::optional<ImageChannel> unpack_heights(const ColorPixels& pixels, const ImageOptions& options);

}  // namespace underfoot
