#include "underfoot/formats/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <tinyexr.h>

#include <cstdlib>
#include <memory>
#include <span>

#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

template <typename Value>
using Decoded = std::unique_ptr<Value, void (*)(void*)>;

constexpr std::string_view png_start = "\x89PNG";
constexpr std::string_view exr_start = "v/1\x01";

const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

[[noreturn]] void damaged(std::string_view reason) {
  throw Error("", fmt::format("the image is cut off or damaged ({})", reason), "export or copy it again");
}

void require_size(double columns, double rows, const ImageOptions& options) {
  require_at_most("", std::max(columns, rows), image_limit, "samples along a side", "scale the image down");
  require_at_most("", columns * rows, options.samples_limit, "samples", "scale the image down");
}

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
    damaged("its header cannot be read");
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
  if (!pixels) damaged("its pixels cannot be read");
  return {take_channel(pixels.get(), columns, rows, wanted, wanted == 1 ? 0 : channel), 65535};
}

void check_exr(int status, const char*& message) {
  if (status == TINYEXR_SUCCESS) return;
  std::string reason = message != nullptr ? message : "it cannot be read";
  FreeEXRErrorMessage(message);
  reason.erase(reason.find_last_not_of(".\n") + 1);
  throw Error("", "the EXR is cut off, damaged or of a kind that is not read (" + reason + ")",
              "export it again as grey or RGB, with no, ZIP or PIZ compression");
}

/// One channel of an image, which is in one piece or in tiles.
Grid<float> samples_of(const EXRHeader& header, const EXRImage& image, int channel) {
  Grid<float> samples(image.width, image.height);
  const auto copy = [&](unsigned char* const* planes, int left, int top, int columns, int rows) {
    if (planes == nullptr || left < 0 || top < 0) damaged("a part is missing");
    const auto* values = reinterpret_cast<const float*>(planes[channel]);
    for (int row = 0; row < std::min(rows, samples.rows - top) && left < samples.columns; ++row) {
      std::copy_n(values + std::ptrdiff_t{row} * columns, std::min(columns, samples.columns - left),
                  &samples.at(left, top + row));
    }
  };
  if (header.tiled == 0) copy(image.images, 0, 0, image.width, image.height);
  for (const EXRTile& tile : std::span(image.tiles, image.num_tiles)) {
    copy(tile.images, tile.offset_x * header.tile_size_x, tile.offset_y * header.tile_size_y, header.tile_size_x,
         header.tile_size_y);
  }
  return samples;
}

// tinyexr's one call for all this leaks a damaged file, and makes four channels of any.
ImageChannel read_exr(std::string_view bytes, const ImageOptions& options) {
  const char* message = nullptr;
  EXRVersion version;
  check_exr(ParseEXRVersionFromMemory(&version, data_of(bytes), bytes.size()), message);
  EXRHeader header{};
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> header_owner(&header, FreeEXRHeader);
  check_exr(ParseEXRHeaderFromMemory(&header, &version, data_of(bytes), bytes.size(), &message), message);
  const EXRBox2i window = header.data_window;
  require_size(1.0 + window.max_x - window.min_x, 1.0 + window.max_y - window.min_y, options);

  const std::string name(1, "RGBA"[options.channel]);
  int channel = header.num_channels == 1 ? 0 : -1;
  for (int index = 0; index < header.num_channels; ++index) {
    if (header.channels[index].name == name) channel = index;
  }
  if (channel < 0 || header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT) {
    if (name != "A") throw Error("", "the EXR has no channel " + name + " of floats", "export it again as grey or RGB");
    channel = -1;
  } else {
    header.requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
  }
  // If loading fails, tinyexr frees this many planes.
  EXRImage image{.num_channels = header.num_channels};
  check_exr(LoadEXRImageFromMemory(&image, &header, data_of(bytes), bytes.size(), &message), message);
  const std::unique_ptr<EXRImage, decltype(&FreeEXRImage)> image_owner(&image, FreeEXRImage);
  // With no alpha, all is opaque.
  return {channel < 0 ? Grid<float>(image.width, image.height, 1) : samples_of(header, image, channel), 1};
}

ImageChannel read_raw(std::string_view bytes, const ImageOptions& options) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(bytes.size()) / 2));
  const int columns = options.raw_columns > 0 ? options.raw_columns : side;
  const int rows = options.raw_rows > 0 ? options.raw_rows : side;
  require_size(columns, rows, options);
  if (bytes.size() != std::size_t{2} * columns * rows) {
    throw Error(
        "",
        fmt::format("{} bytes are not {} 16-bit samples, so the image is cut off or of another size", bytes.size(),
                    options.raw_columns > 0 ? fmt::format("{} by {}", columns, rows) : "a square of"),
        R"(copy it again, or give its size as "samples": [columns, rows])");
  }
  Grid<float> samples(columns, rows);
  const std::span data(data_of(bytes), bytes.size());
  const std::size_t high = options.raw_big_endian ? 0 : 1;
  for (std::size_t index = 0; index < samples.values.size(); ++index) {
    samples.values[index] = static_cast<float>(data[index * 2 + high] * 256 + data[index * 2 + 1 - high]);
  }
  return {std::move(samples), 65535};
}

}  // namespace

ImageChannel read_image(std::string_view bytes, const std::string& file_name, const ImageOptions& options) {
  const std::string name = lower_case(file_name);
  if (name.ends_with(".r16") || name.ends_with(".raw")) return read_raw(bytes, options);
  if (bytes.starts_with(png_start)) return read_png(bytes, options);
  if (bytes.starts_with(exr_start)) return read_exr(bytes, options);
  throw Error("", "the file is not a PNG or an EXR", "use one of those, or 16-bit samples in a .r16 or .raw file");
}

std::string write_exr(const Grid<float>& samples) {
  EXRChannelInfo channel{.name = "Y"};
  int type = TINYEXR_PIXELTYPE_FLOAT;
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 1;
  header.channels = &channel;
  header.pixel_types = header.requested_pixel_types = &type;
  header.compression_type = TINYEXR_COMPRESSIONTYPE_NONE;
  // tinyexr only reads them.
  auto* values = reinterpret_cast<unsigned char*>(const_cast<float*>(samples.values.data()));
  EXRImage image;
  InitEXRImage(&image);
  image.images = &values;
  image.num_channels = 1;
  image.width = samples.columns;
  image.height = samples.rows;
  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(memory, std::free);
  if (size == 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(memory), size};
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
  if (end == std::string_view::npos || (!is_png && end < bytes.rfind("\xff\xda"))) damaged("its end is missing");
  return is_png ? "image/png" : "image/jpeg";
}

Grid<Color> read_picture(std::string_view bytes) {
  int channels = check_header(bytes);
  Grid<Color> picture;
  const Decoded<unsigned char> texels(stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                                            &picture.columns, &picture.rows, &channels, 3),
                                      stbi_image_free);
  if (!texels) damaged("its pixels cannot be read");
  const auto* first = reinterpret_cast<const Color*>(texels.get());
  picture.values.assign(first, first + static_cast<std::size_t>(picture.columns) * picture.rows);
  return picture;
}

}  // namespace underfoot
