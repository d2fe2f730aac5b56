#pragma once

#include "pipeline/part_cache.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot {

/// Draws what stands in a world, by its index. A fault names its key in the world file.
struct PartDrawer {
  const LoadedWorld& loaded;
  const FileReader& files;
  PartCache& cache;
  unsigned threads;
  Progress& progress;

  /// One model of one part: the island's own triangles, in plain colours.
  [[nodiscard]] DrawnPart island(std::size_t index) const;
  [[nodiscard]] DrawnPart voxels(std::size_t index) const;
  [[nodiscard]] DrawnPart map(std::size_t index) const;
};

}  // namespace underfoot
