// TIFF heightmaps, with the tags of GeoTIFF 1.1 (OGC 19-008r4) and GDAL's two for no-data, scale and offset.
#include <fast_float/fast_float.h>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <map>

#include "formats/epsg.hpp"
#include "formats/tiff_file.hpp"

namespace underfoot {
namespace {

constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_point_tag = 33922;
constexpr std::uint32_t transformation_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t geo_texts_tag = 34737;
constexpr std::uint32_t gdal_metadata_tag = 42112;
constexpr std::uint32_t gdal_no_data_tag = 42113;

constexpr int model_type_key = 1024;
constexpr int projection_key = 3072;
constexpr int linear_unit_key = 3076;
constexpr int vertical_system_key = 4096;
constexpr int vertical_unit_key = 4099;
constexpr int geographic_model = 2;
constexpr int web_mercator = 3857;

using ReadSample = double (*)(const char*);

template <typename Number>
double read_sample(const char* at) {
  Number number{};
  std::memcpy(&number, at, sizeof number);
  return static_cast<double>(number);
}

double read_half(const char* at) {
  return glm::unpackHalf1x16(static_cast<std::uint16_t>(read_sample<std::uint16_t>(at)));
}

ReadSample reader_for(int format, int bits) {
  const std::map<std::pair<int, int>, ReadSample> readers{{{SAMPLEFORMAT_UINT, 8}, read_sample<std::uint8_t>},
                                                          {{SAMPLEFORMAT_UINT, 16}, read_sample<std::uint16_t>},
                                                          {{SAMPLEFORMAT_UINT, 32}, read_sample<std::uint32_t>},
                                                          {{SAMPLEFORMAT_INT, 8}, read_sample<std::int8_t>},
                                                          {{SAMPLEFORMAT_INT, 16}, read_sample<std::int16_t>},
                                                          {{SAMPLEFORMAT_INT, 32}, read_sample<std::int32_t>},
                                                          {{SAMPLEFORMAT_IEEEFP, 16}, read_half},
                                                          {{SAMPLEFORMAT_IEEEFP, 32}, read_sample<float>},
                                                          {{SAMPLEFORMAT_IEEEFP, 64}, read_sample<double>}};
  const auto found = readers.find({format, bits});
  if (found != readers.end()) return found->second;
  throw Error("", fmt::format("the TIFF's samples are of {} bits, in a form that is not read", bits),
              "export it again as 16-bit integers or 32-bit floats");
}

std::optional<double> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  double value = 0;
  return fast_float::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value).ec == std::errc()
             ? std::optional(value)
             : std::nullopt;
}

/// GDAL writes such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
std::optional<double> gdal_item(const std::string& metadata, const std::string& role) {
  const std::size_t start = metadata.find('>', metadata.find("role=\"" + role + "\""));
  return start == std::string::npos ? std::nullopt : number_in(std::string_view(metadata).substr(start + 1));
}

int channel_in(const TiffFile& file, const ImageOptions& options) {
  const int channels = file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  if (options.channel < 3) return channels < 3 ? 0 : options.channel;
  if (channels != 2 && channels < 4) throw Error("", "the image has no alpha channel", "choose another channel");
  return channels == 2 ? 1 : 3;
}

/// A TIFF is stored in strips or in tiles, and a strip is a tile as wide as the picture.
void read_blocks(const TiffFile& file, int channel, double memory_limit, Grid<float>& grid) {
  TIFF* tiff = file.get();
  const int bits = file.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const ReadSample read = reader_for(file.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), bits);
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const bool is_planar = file.number<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const auto plane = static_cast<std::uint16_t>(is_planar ? channel : 0);
  const std::int64_t width = is_tiled ? file.number<std::uint32_t>(TIFFTAG_TILEWIDTH) : grid.columns;
  const std::int64_t height = file.number<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  const std::int64_t stride = bits / 8 * (is_planar ? 1 : file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL));
  const tmsize_t size = is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
  if (size <= 0 || static_cast<double>(size) > memory_limit || width == 0 || height == 0)
    damaged_image("its blocks are of no sound size");
  const double no_data = number_in(file.text(gdal_no_data_tag)).value_or(usual_no_data);
  std::string block(size, '\0');
  for (std::int64_t top = 0; top < grid.rows; top += height) {
    for (std::int64_t left = 0; left < grid.columns; left += width) {
      const auto [x, y] = std::array{static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top)};
      const std::uint32_t index = is_tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
      // GDAL may leave out a block that has no data.
      if (TIFFGetStrileByteCount(tiff, index) == 0 && TIFFGetStrileOffset(tiff, index) == 0) continue;
      const std::int64_t rows = std::min(height, grid.rows - top);
      const std::int64_t columns = std::min(width, grid.columns - left);
      if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, block.data(), size) <
          rows * width * stride)
        file.fail();
      for (std::int64_t at = 0; at < rows * columns; ++at) {
        const double value =
            read(&block[(at / columns * width + at % columns) * stride + (channel - plane) * bits / 8]);
        // The tag may give a float to fewer or more digits than it has.
        const bool is_void = std::abs(value - no_data) <= 1e-7 * std::abs(no_data);
        grid.values[(top + at / columns) * grid.columns + left + at % columns] =
            height_or_void(is_void ? not_a_number : value);
      }
    }
  }
}

/// Where the picture lies, in its own units.
struct Placing {
  /// Along a row, and from one row to the next toward the south.
  Vec2 pixel{0};
  double north = 0;
};

std::optional<Placing> placing_of(const TiffFile& file) {
  const std::span matrix = file.list<double>(transformation_tag, TIFF_DOUBLE);
  const std::span scale = file.list<double>(pixel_scale_tag, TIFF_DOUBLE);
  const std::span tie = file.list<double>(tie_point_tag, TIFF_DOUBLE);
  if (scale.size() >= 2)
    return Placing{{std::abs(scale[0]), scale[1]}, tie.size() >= 6 ? tie[4] + tie[1] * scale[1] : 0};
  if (matrix.size() != 16) return std::nullopt;
  const double down = glm::length(Vec2(matrix[1], matrix[5]));
  return Placing{
      {glm::length(Vec2(matrix[0], matrix[4])), matrix[0] * matrix[5] > matrix[1] * matrix[4] ? -down : down},
      matrix[7]};
}

/// Those whose values are numbers in the list itself.
std::map<int, int> geo_keys_of(const TiffFile& file) {
  const std::span words = file.list<std::uint16_t>(geo_keys_tag, TIFF_SHORT);
  std::map<int, int> keys;
  for (std::size_t at = 4; at + 4 <= words.size(); at += 4) {
    if (words[at + 1] == 0) keys[words[at]] = words[at + 3];
  }
  return keys;
}

/// By its EPSG code, or 0 if none is given. Not a number for one that is not known.
double metres_in_unit(int code) {
  const std::map<int, double> units{{0, 1}, {9001, 1}, {9002, 0.3048}, {9003, 1200.0 / 3937}};
  return units.contains(code) ? units.at(code) : not_a_number;
}

/// Web Mercator's metres shrink away from the equator, by the hyperbolic cosine of the northing in Earth radii.
double mercator_stretch(double northing_m) {
  const double radii = std::min(std::abs(northing_m) / 6378137, 4.0);
  double sum = 0;
  double term = 1;
  for (int power = 0; power < 32; power += 2) {
    sum += term;
    term *= radii * radii / ((power + 1) * (power + 2));
  }
  return sum;
}

void add_units(const TiffFile& file, const Placing& placing, ImageChannel& image) {
  std::map<int, int> keys = geo_keys_of(file);
  const double middle = placing.north - placing.pixel.y * image.samples.rows / 2;
  const bool is_in_doubt = keys[linear_unit_key] == 0 && projection_may_be_in_feet(keys[projection_key]);
  const double across_m = is_in_doubt ? not_a_number : metres_in_unit(keys[linear_unit_key]);
  image.spacing_m = glm::abs(placing.pixel) * across_m;
  if (!std::isfinite(middle)) damaged_image("its place is not a number");
  if (keys[model_type_key] == geographic_model) image.spacing_m = metres_of_degrees(glm::abs(placing.pixel), middle);
  if (keys[projection_key] == web_mercator || names_web_mercator(file.text(geo_texts_tag)))
    *image.spacing_m /= mercator_stretch(middle);
  // A map in feet may have its heights in either.
  image.unit_m = keys[vertical_unit_key] == 0 && across_m != 1 ? not_a_number : metres_in_unit(keys[vertical_unit_key]);
  if (keys[vertical_unit_key] == 0 && keys[vertical_system_key] != 0)
    image.unit_m = is_height_in_feet(keys[vertical_system_key]) ? 0.3048 : 1;
  image.is_survey = true;
  // No ground is this high in metres or feet, so 16 bits that go past it have been stretched from black to white.
  if (image.white > 255 && std::ranges::none_of(image.samples.values, [](float sample) { return sample > 30'000; }))
    image.white = 1;
  if (image.white > 255) image.unit_m.reset();
}

void turn_upside_down(Grid<float>& grid) {
  for (int row = 0; row < grid.rows / 2; ++row)
    std::swap_ranges(&grid.at(0, row), &grid.at(0, row) + grid.columns, &grid.at(0, grid.rows - 1 - row));
}

/// Nothing if the picture is not of 8-bit colours, or they are no more than a tint.
std::optional<ImageChannel> packed_heights_in(const TiffFile& file, const ImageOptions& options, double memory_limit,
                                              Grid<float>& plane) {
  const bool has_colors = file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) >= 3 &&
                          file.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8;
  if (!may_be_packed(has_colors, options)) return std::nullopt;
  std::vector<std::uint16_t> values(plane.values.size() * 4, 65535);
  for (int channel = 0; channel < std::min<int>(file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), 4); ++channel) {
    read_blocks(file, channel, memory_limit, plane);
    for (std::size_t pixel = 0; pixel < plane.values.size(); ++pixel)
      values[pixel * 4 + channel] = static_cast<std::uint16_t>(plane.values[pixel] > 0 ? plane.values[pixel] * 257 : 0);
  }
  return unpack_heights({values, plane.columns, plane.rows}, options);
}

}  // namespace

ImageChannel read_tiff(std::string_view bytes, const ImageOptions& options) {
  const double memory_limit = std::min(16 * options.samples_limit + 1e7, 2e9);
  const TiffFile file(bytes, memory_limit);
  const auto columns = file.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto rows = file.number<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  require_size(columns, rows, options);
  const int photometric = file.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  const int orientation = file.number<std::uint16_t>(TIFFTAG_ORIENTATION);
  if (TIFFIsCODECConfigured(file.number<std::uint16_t>(TIFFTAG_COMPRESSION)) == 0 || photometric > PHOTOMETRIC_RGB ||
      (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT)) {
    throw Error("", "the TIFF is turned, or has a palette or a compression that is not read",
                "export it again as grey, with no, LZW, Deflate or Zstandard compression");
  }
  ImageChannel image{{static_cast<int>(columns), static_cast<int>(rows), static_cast<float>(not_a_number)}};
  std::optional<ImageChannel> unpacked = packed_heights_in(file, options, memory_limit, image.samples);
  if (unpacked) {
    image = std::move(*unpacked);
  } else {
    read_blocks(file, channel_in(file, options), memory_limit, image.samples);
  }

  const std::optional<Placing> placing = placing_of(file);
  const std::string metadata = file.text(gdal_metadata_tag);
  const double scale = gdal_item(metadata, "scale").value_or(1);
  const double offset = gdal_item(metadata, "offset").value_or(0);
  if (file.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT && scale == 1 && offset == 0 && !unpacked) {
    image.white = static_cast<double>((std::uint64_t{1} << file.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)) - 1);
  } else {
    image.unit_m = 1;
  }
  const bool is_inverted = photometric == PHOTOMETRIC_MINISWHITE && !placing && !image.unit_m;
  for (float& sample : image.samples.values)
    sample = height_or_void(is_inverted ? image.white - sample : sample * scale + offset);
  if (placing) add_units(file, *placing, image);
  if (placing ? placing->pixel.y < 0 : orientation == ORIENTATION_BOTLEFT) turn_upside_down(image.samples);
  return image;
}

}  // namespace underfoot
