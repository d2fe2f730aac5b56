// Files of bare samples. Their size fits several layouts, and a wrong one gives stripes or noise where ground is
// smooth, so the layout that is assumed is held against the others.
#include <array>
#include <charconv>
#include <functional>

#include "formats/image_reading.hpp"

namespace underfoot {
namespace {

/// Fewer samples than this say nothing of how smooth they are.
constexpr std::size_t least_judged = 256;

struct Samples {
  std::string_view bytes;
  int bits = 16;
  bool is_big_endian = false;

  [[nodiscard]] std::size_t size() const { return bytes.size() / (bits / 8); }

  double operator[](std::size_t index) const {
    const std::size_t width = bits / 8;
    std::uint32_t word = 0;
    for (std::size_t byte = 0; byte < width; ++byte)
      word = word << 8U | data_of(bytes)[index * width + (is_big_endian ? byte : width - 1 - byte)];
    return bits == 32 ? static_cast<double>(std::bit_cast<float>(word)) : word;
  }
};

/// The mean of `measure` at up to a million indices under `count`. One that is not a number does not count.
double mean_over(std::size_t count, const auto& measure) {
  // A prime stride falls into step with no row.
  const std::size_t stride = std::array{1, 19, 251}[(count > 1'000'000 ? 1 : 0) + (count > 20'000'000 ? 1 : 0)];
  double sum = 0;
  double taken = 0;
  for (std::size_t index = 0; index < count; index += stride) {
    const double value = measure(index);
    if (!std::isfinite(value)) continue;
    sum += value;
    ++taken;
  }
  return taken > 0 ? sum / taken : 0;
}

/// The mean difference between samples `apart` from each other, of those whose first index `counts`.
double mean_step(const Samples& samples, std::size_t apart, const auto& counts) {
  return mean_over(samples.size() - apart, [&](std::size_t at) {
    return counts(at) ? std::abs(samples[at + apart] - samples[at]) : not_a_number;
  });
}

/// Near 0 for smooth ground, and over 1 for noise.
double roughness_of(const Samples& samples) {
  const double mean = mean_over(samples.size(), [&](std::size_t at) { return samples[at]; });
  const double spread = mean_over(samples.size(), [&](std::size_t at) { return std::abs(samples[at] - mean); });
  return spread > 0 ? mean_step(samples, 1, [](std::size_t /*at*/) { return true; }) / spread : 0;
}

/// Whether each byte is as near to the next within a pair as between pairs.
bool seems_8_bit(std::string_view bytes) {
  const Samples samples{bytes, 8};
  const double within = mean_step(samples, 1, [](std::size_t at) { return at % 2 == 0; });
  const double between = mean_step(samples, 1, [](std::size_t at) { return at % 2 == 1; });
  return within > between / 3 && within < between * 3 && roughness_of(samples) < 0.4;
}

/// 0 unless `count` is a square.
int side_of_square(std::size_t count) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
  return side * side == count ? static_cast<int>(side) : 0;
}

int bits_of(std::string_view bytes, const ImageOptions& options) {
  if (options.raw_columns > 0) {
    const std::size_t count = std::size_t{1} * options.raw_columns * options.raw_rows;
    return bytes.size() == count || bytes.size() == 4 * count ? static_cast<int>(bytes.size() / count * 8) : 16;
  }
  if (side_of_square(bytes.size()) < 2) {
    if (bytes.size() < least_judged || !seems_8_bit(bytes)) return 16;
    throw Error("", "the samples seem to be 8-bit ones, and are no square",
                R"(give its size as "samples": [columns, rows], or give "bits": 16)");
  }
  if (bytes.size() % 2 == 1 || bytes.find_first_not_of(bytes[0]) == std::string_view::npos || seems_8_bit(bytes))
    return 8;
  throw Error("", "the file may be a square of 8-bit samples or of 32-bit floats, or 16-bit samples that are no square",
              R"(give its "bits", or its size as "samples": [columns, rows])");
}

/// With the wrong width, what seems to be the next row is far off along a row, or several rows away.
void require_square(const Samples& samples, std::size_t side) {
  const double square_step = mean_step(samples, side, [](std::size_t /*at*/) { return true; });
  std::pair best{0.75 * square_step, std::size_t{0}};
  for (std::size_t columns = side / 4; columns <= side * 4; ++columns) {
    if (columns == side || samples.size() % columns != 0) continue;
    // A square that repeats along its rows is smooth at a lesser width too, but not from one of its rows to the next.
    const auto ends_a_row = [&](std::size_t at) { return at % side + columns >= side; };
    const double step =
        std::max(mean_step(samples, columns, ends_a_row), mean_step(samples, columns, std::not_fn(ends_a_row)));
    if (step < best.first) best = {step, columns};
  }
  if (best.second == 0) return;
  throw Error(
      "", fmt::format("the samples seem to be {} by {}, and not a square", best.second, samples.size() / best.second),
      R"(give its size as "samples": [columns, rows])");
}

void require_little_endian(const Samples& samples) {
  const Samples swapped{samples.bytes, samples.bits, true};
  const auto wild_share = [](const Samples& floats) {
    return mean_over(floats.size(), [&](std::size_t at) {
      return floats[at] != 0 && (std::abs(floats[at]) < 1e-20 || std::abs(floats[at]) > 1e9) ? 1.0 : 0.0;
    });
  };
  const bool is_swapped = samples.bits == 32 ? wild_share(samples) > 0.25 && wild_share(swapped) == 0
                                             : roughness_of(swapped) < roughness_of(samples) / 3;
  if (is_swapped) throw Error("", "the samples seem to be big-endian", R"(give its "byte_order" as "big" or "little")");
}

/// The size is that of `options`, or else a square's.
Grid<float> grid_for(const Samples& samples, const ImageOptions& options) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(samples.size())));
  const int columns = options.raw_columns > 0 ? options.raw_columns : side;
  const int rows = options.raw_rows > 0 ? options.raw_rows : side;
  require_size(columns, rows, options);
  if (samples.bytes.size() == std::size_t{1} * (samples.bits / 8) * columns * rows) return {columns, rows};
  throw Error(
      "",
      fmt::format("{} bytes are not {} {}-bit samples, so the image is cut off or of another size",
                  samples.bytes.size(),
                  options.raw_columns > 0 ? fmt::format("{} by {}", columns, rows) : "a square of", samples.bits),
      R"(copy it again, or give its size as "samples": [columns, rows])");
}

/// Of the middle of a tile named as `n46e007`, for its south-west corner.
double latitude_in(const std::string& name) {
  for (std::size_t at = 0; at + 4 < name.size(); ++at) {
    int degrees = 0;
    const bool has_digits = std::from_chars(&name[at + 1], &name[at + 3], degrees).ptr == &name[at + 3];
    const bool has_longitude = name.find_first_of("ew", at + 3) <= at + 4;
    if ((name[at] == 'n' || name[at] == 's') && has_digits && has_longitude)
      return (name[at] == 'n' ? degrees : -degrees) + 0.5;
  }
  return not_a_number;
}

}  // namespace

ImageChannel read_raw(std::string_view bytes, int bits, const ImageOptions& options) {
  const Samples samples{bytes, bits > 0 ? bits : bits_of(bytes, options), options.raw_big_endian.value_or(false)};
  Grid<float> grid = grid_for(samples, options);
  if (samples.size() >= least_judged) {
    if (samples.bits > 8 && !options.raw_big_endian) require_little_endian(samples);
    if (options.raw_columns == 0) require_square(samples, grid.columns);
  }
  for (std::size_t index = 0; index < samples.size(); ++index) grid.values[index] = height_or_void(samples[index]);
  if (samples.bits == 32) return {.samples = std::move(grid), .unit_m = 1};
  return {std::move(grid), samples.bits == 8 ? 255.0 : 65535.0};
}

ImageChannel read_hgt(std::string_view bytes, const std::string& name, const ImageOptions& options) {
  const Samples samples{bytes, 16, options.raw_big_endian.value_or(true)};
  ImageOptions sized = options;
  // Past 50°, the finest tiles have half as many columns.
  if (sized.raw_columns == 0 && samples.size() == std::size_t{1801} * 3601)
    std::tie(sized.raw_columns, sized.raw_rows) = std::pair(1801, 3601);
  Grid<float> grid = grid_for(samples, sized);
  for (std::size_t index = 0; index < samples.size(); ++index)
    grid.values[index] = height_or_void(samples[index] < 32768 ? samples[index] : samples[index] - 65536);
  const double latitude = latitude_in(name);
  const Vec2 spacing_m = std::isnan(latitude)
                             ? Vec2(latitude)
                             : metres_of_degrees(1.0 / glm::max(Vec2(grid.columns, grid.rows) - 1.0, 1.0), latitude);
  return {std::move(grid), 1, 1, true, spacing_m};
}

}  // namespace underfoot
