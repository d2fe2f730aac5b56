#pragma once

#include "formats/world_file.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

/// One picture of heights, in metres.
struct Heightmap {
  Grid<float> heights_m;
  /// From one sample to the next, if the file says. Not a number if that is in doubt.
  std::optional<Vec2> spacing_m;
  /// See ImageChannel.
  bool is_survey = false;
};

/// Throws an Error for a file that is missing, damaged or ambiguous.
Heightmap load_heightmap(const GroundEntry& entry, const std::string& path, const FileReader& files,
                         Warnings& warnings);

/// The files beside a heightmap that `load_heightmap` would heed.
std::vector<std::string> side_files_of(const std::string& path, const FileReader& files);

/// Where so many `samples` lie, of which `heightmap` is some or all. Without a size from the world or the file, they
/// are a metre apart.
Rect bounds_of(const GroundImage& image, const Heightmap& heightmap, const glm::ivec2& samples, Warnings& warnings);

/// A biome's mask, with values from 0 to 1. Without a size it covers `ground` or, if that is empty, a metre a sample.
Heightfield load_mask(const GroundImage& image, const std::string& path, const Rect& ground, const FileReader& files);

}  // namespace underfoot
