#include "formats/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <array>
#include <memory>
#include <span>

#include "formats/image_reading.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

template <typename Value>
using Decoded = std::unique_ptr<Value, void (*)(void*)>;

constexpr std::string_view png_start = "\x89PNG";
constexpr std::string_view exr_start = "v/1\x01";

/// Checks the size before anything is decoded, and returns the number of channels.
int check_header(std::string_view bytes, const ImageOptions& options = {}) {
  int columns = 0;
  int rows = 0;
  int channels = 0;
  if (bytes.starts_with(png_start) && bytes.size() >= 24) {
    // The decoder calls a picture that is too large for it corrupt, so a PNG's size is read here.
    const auto number_at = [&](std::size_t at) {
      double number = 0;
      for (const unsigned char byte : bytes.substr(at, 4)) number = number * 256 + byte;
      return number;
    };
    require_size(number_at(16), number_at(20), options);
  }
  if (stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &columns, &rows, &channels) == 0) {
    damaged_image("its header cannot be read");
  }
  require_size(columns, rows, options);
  return channels;
}

template <typename Value>
Grid<float> take_channel(const Value* interleaved, int columns, int rows, int channels, int channel) {
  Grid<float> samples(columns, rows);
  for (std::size_t index = 0; index < samples.values.size(); ++index) {
    samples.values[index] = static_cast<float>(interleaved[index * channels + channel]);
  }
  return samples;
}

ImageChannel read_png(std::string_view bytes, const ImageOptions& options) {
  const int channel = options.channel;
  const int stored = check_header(bytes, options);
  if (channel == 3 && stored % 2 == 1) throw Error("", "the image has no alpha channel", "choose another channel");
  const bool has_color = stored > 2;
  int columns = 0;
  int rows = 0;
  int channels = 0;
  // 8-bit values are widened exactly, 255 to 65,535. Grey is asked for as it is, to spare memory.
  const int wanted = channel == 3 || has_color ? 4 : 1;
  const Decoded<stbi_us> pixels(
      stbi_load_16_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &columns, &rows, &channels, wanted),
      stbi_image_free);
  if (!pixels) damaged_image("its pixels cannot be read");
  const ColorPixels colors{{pixels.get(), std::size_t{1} * wanted * columns * rows}, columns, rows};
  const bool is_deep = stbi_is_16_bit_from_memory(data_of(bytes), static_cast<int>(bytes.size())) != 0;
  if (may_be_packed(has_color && !is_deep, options)) {
    if (std::optional<ImageChannel> heights = unpack_heights(colors, options)) return std::move(*heights);
  }
  return {take_channel(pixels.get(), columns, rows, wanted, wanted == 1 ? 0 : channel), 65535};
}

template <typename Texel>
Grid<Texel> decode(std::string_view bytes) {
  int channels = check_header(bytes);
  Grid<Texel> picture;
  const Decoded<unsigned char> texels(stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                                            &picture.columns, &picture.rows, &channels, sizeof(Texel)),
                                      stbi_image_free);
  if (!texels) damaged_image("its pixels cannot be read");
  const auto* first = reinterpret_cast<const Texel*>(texels.get());
  picture.values.assign(first, first + static_cast<std::size_t>(picture.columns) * picture.rows);
  return picture;
}

}  // namespace

ImageChannel read_image(std::string_view bytes, const std::string& file_name, const ImageOptions& options) {
  using std::string_view_literals::operator""sv;
  if (bytes.starts_with(png_start)) return read_png(bytes, options);
  const std::array tiff_starts{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
  const std::string name = lower_case(file_name_of(file_name));
  if (std::ranges::count(tiff_starts, bytes.substr(0, 4)) > 0 && !name.ends_with(".r16") && !name.ends_with(".raw"))
    return read_tiff(bytes, options);
  may_be_packed(false, options);
  for (const auto& [ending, bits] : {std::pair{".raw", 0}, {".r8", 8}, {".r16", 16}, {".r32", 32}}) {
    if (name.ends_with(ending)) return read_raw(bytes, options.raw_bits > 0 ? options.raw_bits : bits, options);
  }
  if (bytes.starts_with("PK\3\4") || (bytes.starts_with("\x1f\x8b\x08") && !name.ends_with(".hgt")))
    throw Error("", "the file is an archive", "unpack it, and name the heightmap in it");
  if (name.ends_with(".hgt")) return read_hgt(bytes, name, options);
  if (bytes.starts_with(exr_start)) return read_exr(bytes, options);
  if (name.ends_with(".asc") || is_ascii_grid(bytes)) return read_ascii_grid(bytes, options);
  throw Error("", "the file is not a PNG, an EXR, a TIFF or an ASCII grid",
              "use one of those, or bare samples in a .raw, .r8, .r16, .r32 or .hgt file");
}

bool names_web_mercator(std::string_view projection) {
  const std::string text = lower_case(projection);
  return std::ranges::any_of(std::array{"pseudo-mercator", "pseudo_mercator", "web_mercator", "auxiliary_sphere"},
                             [&](const char* name) { return text.find(name) != std::string::npos; });
}

std::string texture_media_type(std::string_view bytes) {
  if (bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return "image/webp";
  const bool is_png = bytes.starts_with(png_start);
  if (!is_png && !bytes.starts_with("\xff\xd8")) {
    throw Error("", "the texture is not a PNG, JPEG or WebP image", "export the model with PNG textures");
  }
  check_header(bytes);
  // Decoding would take far longer than looking for the mark that ends the image's data.
  const std::size_t end = is_png ? bytes.rfind("IEND") : bytes.rfind("\xff\xd9");
  if (end == std::string_view::npos || (!is_png && end < bytes.rfind("\xff\xda"))) damaged_image("its end is missing");
  return is_png ? "image/png" : "image/jpeg";
}

Grid<Color> read_picture(std::string_view bytes) { return decode<Color>(bytes); }

Texels read_texels(std::string_view bytes) { return decode<Rgba>(bytes); }

glm::ivec2 picture_size(std::string_view bytes) {
  glm::ivec2 size(0);
  int channels = check_header(bytes);
  stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y, &channels);
  return size;
}

}  // namespace underfoot
