#include "pipeline/heightmap_file.hpp"

#include <fmt/core.h>

#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

ImageChannel load_image(const std::string& path, const ImageOptions& options, const FileReader& files) {
  return read_image(read_whole(path, files, "image", "give its path from the world file's folder"), path, options);
}

/// Black becomes the low end of `values`, and white the high.
Grid<float> spread_over(ImageChannel channel, const Range& values) {
  for (float& sample : channel.samples.values) {
    sample = static_cast<float>(values.at(sample / channel.white));
    if (std::abs(sample) > 1e6) {
      throw Error("", "a sample is more than 1,000 km from zero", "mark holes with NaN, and check \"height_m\"");
    }
  }
  return std::move(channel.samples);
}

/// The heights of black and white.
Range heights_for(const ImageChannel& channel, const std::optional<Range>& given, Warnings& warnings) {
  if (!channel.unit_m) return given.value_or(Range{0, 100});
  float largest = 0;
  for (const float sample : channel.samples.values) largest = std::max(largest, std::abs(sample));
  if (given) {
    // Nobody stretches a survey tenfold, so this range was meant as its lowest and highest ground.
    if (!channel.is_survey || channel.white != 1 || largest < 16 || given->high - given->low <= 10) return *given;
    throw Error("", "the file holds real heights, which \"height_m\" would multiply",
                R"(remove "height_m", or give the heights of 0 and 1, such as [0, 0.5] to halve them)");
  }
  if (std::isnan(*channel.unit_m))
    throw Error("", "the file does not say the unit of its heights",
                fmt::format(R"(give "height_m" as [0, {:g}] for feet, or [0, {:g}] for metres)", 0.3048 * channel.white,
                            channel.white));
  if (largest <= 1) {
    warnings.push_back({"", "ground.height_m", "the file holds only 0 to 1, so the ground is under a metre high",
                        "give the heights of 0 and 1"});
  }
  return {0, channel.white * *channel.unit_m};
}

/// A survey may have its projection or its pixel size in a file beside it. Those are not worked through, but they put
/// in doubt what would otherwise be taken for metres.
void heed_side_files(const std::string& path, const FileReader& files, ImageChannel& channel) {
  const std::string name = lower_case(path);
  const auto beside = [&](const char* ending) {
    return files.read(files.as_stored(path.substr(0, path.rfind('.')) + ending));
  };
  const std::string projection = name.ends_with(".asc") ? lower_case(beside(".prj").value_or("")) : "";
  const bool is_in_feet = projection.find("foot") != std::string::npos || projection.find("feet") != std::string::npos;
  const bool has_world_file =
      !channel.spacing_m && (name.ends_with(".tif") || name.ends_with(".tiff")) && beside(".tfw");
  if (is_in_feet || has_world_file || names_web_mercator(projection)) channel.spacing_m = Vec2(not_a_number);
  if (is_in_feet || (has_world_file && !channel.unit_m)) channel.unit_m = not_a_number;
}

}  // namespace

Heightmap load_heightmap(const GroundEntry& entry, const std::string& path, const FileReader& files,
                         Warnings& warnings) {
  ImageOptions options = entry.image.options;
  if (entry.water) options.samples_limit = terrain_limit_samples;
  ImageChannel channel = load_image(path, options, files);
  heed_side_files(path, files, channel);
  const Range height_m = heights_for(channel, entry.height_m, warnings);
  Heightmap heightmap{{}, channel.spacing_m, channel.is_survey};
  heightmap.heights_m = spread_over(std::move(channel), height_m);
  return heightmap;
}

std::vector<std::string> side_files_of(const std::string& path, const FileReader& files) {
  const std::string name = lower_case(path);
  if (!name.ends_with(".asc") && !name.ends_with(".tif") && !name.ends_with(".tiff")) return {};
  return {files.as_stored(path.substr(0, path.rfind('.')) + (name.ends_with(".asc") ? ".prj" : ".tfw"))};
}

Rect bounds_of(const GroundImage& image, const Heightmap& heightmap, const glm::ivec2& samples, Warnings& warnings) {
  if (!image.size_m && !heightmap.spacing_m && heightmap.is_survey)
    warnings.push_back({"", "ground.size_m", "the file holds real heights but no size, so its samples are 1 m apart",
                        "give the metres that it covers"});
  const Vec2 size_m = image.size_m.value_or(heightmap.spacing_m.value_or(Vec2(1)) * Vec2(samples - 1));
  const Range allowed{0.01, 1e6};
  if (!image.size_m && heightmap.spacing_m && !(allowed.contains(size_m.x) && allowed.contains(size_m.y)))
    throw Error("", "the file does not give a size of up to 1,000 km in a known unit", R"(give its "size_m")");
  const Vec2 origin = image.origin_m.value_or(Vec2(0));
  return {origin, origin + size_m};
}

Heightfield load_mask(const GroundImage& image, const std::string& path, const Rect& ground, const FileReader& files) {
  Grid<float> values = spread_over(load_image(path, image.options, files), {0, 1});
  const Vec2 origin = image.origin_m.value_or(ground.empty() ? Vec2(0) : ground.min);
  const Vec2 size_m = image.size_m.value_or(ground.empty() ? Vec2(values.columns - 1, values.rows - 1) : ground.size());
  return {std::move(values), {origin, origin + size_m}};
}

}  // namespace underfoot
