#pragma once

#include "pipeline/part_cache.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot {

/// Draws what stands in a world. A fault names its key in the world file.
struct PartDrawer {
  const LoadedWorld& loaded;
  const FileReader& files;
  PartCache& cache;
  unsigned threads;
  Progress& progress;

  /// An island has one model of one part: its own triangles, in plain colours.
  [[nodiscard]] DrawnPart draw(const WorldPart& placed) const;

 private:
  [[nodiscard]] DrawnPart island(const WorldPart& placed) const;
  [[nodiscard]] DrawnPart voxels(const WorldPart& placed) const;
  [[nodiscard]] DrawnPart map(const WorldPart& placed) const;
};

}  // namespace underfoot
