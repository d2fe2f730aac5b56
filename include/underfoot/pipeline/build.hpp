#pragma once

#include <optional>
#include <vector>

#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "underfoot/world/report.hpp"

namespace underfoot {

/// A larger world is built a region at a time, or streamed.
inline constexpr double build_limit_placements = 3e6;
/// The longest side of a region that is built.
inline constexpr double build_limit_m = 200'000;

class PartCache;

/// How much of a world to build.
struct BuildSettings {
  /// Without one, the world's `default_region`.
  std::optional<Rect> region;
  /// With 0, one for each core. The result is the same with any number.
  unsigned threads = 0;
};

/// What `underfoot build` makes, not yet written.
struct BuiltWorld {
  /// What stands in the region.
  Report report;
  /// `world.glb`, `map.png` and `report.json`, for `write_files`.
  std::vector<OutputFile> files;
  /// Every file that was read for the world or what stands in it.
  std::set<std::string> inputs{};
};

/// Throws an Error if a piece's model or level is missing, or the region is past a limit.
BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress);
/// The same, but takes from `cache` the islands and volumes that have not changed.
BuiltWorld build_world(const LoadedWorld& loaded, const FileReader& files, const BuildSettings& settings,
                       Progress& progress, PartCache& cache);

}  // namespace underfoot
