#include <tinyexr.h>

#include <cstdlib>
#include <memory>
#include <span>

#include "formats/image_reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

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
    if (planes == nullptr || left < 0 || top < 0) damaged_image("a part is missing");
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

/// It may be in a layer, as "Combined.R" is. A grey picture has its one channel, or Y, for each colour. -1 if none.
int channel_named(const EXRHeader& header, const std::string& name) {
  const auto find = [&](const std::string& wanted) {
    int in_layer = -1;
    for (int index = header.num_channels - 1; index >= 0; --index) {
      const std::string own = lower_case(header.channels[index].name);
      if (own == lower_case(wanted)) return index;
      if (own.ends_with("." + lower_case(wanted))) in_layer = index;
    }
    return in_layer;
  };
  if (header.num_channels == 1) return 0;
  if (find(name) >= 0 || name == "A") return find(name);
  return header.num_channels == 2 && find("A") >= 0 ? 1 - find("A") : find("Y");
}

}  // namespace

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
  int channel = channel_named(header, name);
  if (channel >= 0 && header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT) channel = -1;
  if (channel < 0 && name != "A")
    throw Error("", "the EXR has no channel " + name + " of floats", "export it again as grey or RGB, in floats");
  if (channel >= 0) header.requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
  // The order in which lines are stored changes nothing of the picture, but tinyexr would turn it over.
  header.line_order = 0;
  // If loading fails, tinyexr frees this many planes.
  EXRImage image{.num_channels = header.num_channels};
  check_exr(LoadEXRImageFromMemory(&image, &header, data_of(bytes), bytes.size(), &message), message);
  const std::unique_ptr<EXRImage, decltype(&FreeEXRImage)> image_owner(&image, FreeEXRImage);
  // With no alpha of floats, all is opaque.
  return {channel < 0 ? Grid<float>(image.width, image.height, 1) : samples_of(header, image, channel), 1, 1};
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

}  // namespace underfoot
