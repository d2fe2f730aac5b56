// Map tiles that spread each height over red, green and blue, as the digits of one number.
#include "formats/image_reading.hpp"

namespace underfoot {
namespace {

int byte_at(const ColorPixels& pixels, std::size_t pixel, std::size_t channel) {
  return pixels.values[pixel * 4 + channel] >> 8;
}

/// Tiles have no data where they are transparent or black.
bool is_void(const ColorPixels& pixels, std::size_t pixel) {
  return byte_at(pixels, pixel, 3) == 0 ||
         byte_at(pixels, pixel, 0) + byte_at(pixels, pixel, 1) + byte_at(pixels, pixel, 2) == 0;
}

/// Of neighbours whose reds differ by one.
struct Carries {
  double count = 0;
  /// Green leaps, as the next digit does and a tint does not.
  double leaps = 0;
  /// It leaps the other way, as when a digit carries.
  double carries = 0;

  void add(const ColorPixels& pixels, std::size_t from, std::size_t to) {
    const int red = byte_at(pixels, to, 0) - byte_at(pixels, from, 0);
    const int green = byte_at(pixels, to, 1) - byte_at(pixels, from, 1);
    if (std::abs(red) != 1) return;
    ++count;
    leaps += std::abs(green) > 64 ? 1 : 0;
    carries += green * red < -64 ? 1 : 0;
  }
};

Encoding encoding_of(const ColorPixels& pixels) {
  glm::ivec3 least(255);
  glm::ivec3 most(0);
  Carries found;
  const auto columns = static_cast<std::size_t>(pixels.columns);
  for (std::size_t pixel = 0; pixel < pixels.values.size() / 4; ++pixel) {
    const glm::ivec3 color(byte_at(pixels, pixel, 0), byte_at(pixels, pixel, 1), byte_at(pixels, pixel, 2));
    if (is_void(pixels, pixel)) continue;
    least = glm::min(least, color);
    most = glm::max(most, color);
    if (pixel % columns > 0) found.add(pixels, pixel - 1, pixel);
    if (pixel >= columns) found.add(pixels, pixel - columns, pixel);
  }
  // These are the reds of all ground on Earth, from the deepest trench to the highest peak.
  if (most.x >= 1 && most.x <= 2 && std::max(most.y, most.z) > 16) return Encoding::terrain_rgb;
  const bool suits_terrarium = least.x >= 85 && most.x <= 163 && found.count > 0;
  if (suits_terrarium && found.carries >= 0.8 * found.count) return Encoding::terrarium;
  const bool is_red_idle = least.x == most.x && std::max(most.y - least.y, most.z - least.z) > 2;
  if (is_red_idle || (suits_terrarium && found.leaps >= 0.4 * found.count)) {
    throw Error("", "the heights do not seem to be in the red channel alone",
                R"(give its "encoding" as "terrarium", "terrain_rgb" or "grey", or give its "channel")");
  }
  return Encoding::grey;
}

}  // namespace

bool may_be_packed(bool has_8_bit_colors, const ImageOptions& options) {
  if (options.encoding == Encoding::grey) return false;
  if (options.encoding && !has_8_bit_colors)
    throw Error("", "the image is not a PNG or a TIFF of 8-bit colours", R"(remove "encoding")");
  return has_8_bit_colors;
}

std::optional<ImageChannel> unpack_heights(const ColorPixels& pixels, const ImageOptions& options) {
  const Encoding encoding = options.encoding ? *options.encoding : encoding_of(pixels);
  if (encoding == Encoding::grey) return std::nullopt;
  Grid<float> heights_m(pixels.columns, pixels.rows);
  for (std::size_t pixel = 0; pixel < heights_m.values.size(); ++pixel) {
    const int number = byte_at(pixels, pixel, 0) * 65536 + byte_at(pixels, pixel, 1) * 256 + byte_at(pixels, pixel, 2);
    const double height_m = encoding == Encoding::terrain_rgb ? number / 10.0 - 10000 : number / 256.0 - 32768;
    heights_m.values[pixel] = height_or_void(is_void(pixels, pixel) ? not_a_number : height_m);
  }
  return ImageChannel{.samples = std::move(heights_m), .unit_m = 1, .is_survey = true};
}

}  // namespace underfoot
