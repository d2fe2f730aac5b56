#pragma once

#include <limits>
#include <vector>

#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

/// The smallest chunk of ground has this many squares a side, and errors are kept for that many at every LOD.
inline constexpr int chunk_squares = 64;

/// A quadtree over a heightfield that says how well each chunk would draw it. A chunk of LOD n has a stride of 2ⁿ.
class ChunkErrors {
 public:
  struct Chunk {
    /// No sample is further from the chunk's triangles.
    float error_m = 0;
    /// The lower is above the higher if it is all a hole.
    float low_m = std::numeric_limits<float>::infinity();
    float high_m = -std::numeric_limits<float>::infinity();
  };

  /// With nothing measured yet.
  explicit ChunkErrors(const glm::ivec2& samples = glm::ivec2(2));
  /// Reads every sample.
  ChunkErrors(const Heightfield& field, unsigned threads, Progress& progress);

  /// `field` differs from the one that was measured only in `regions`.
  void measure_again(const Heightfield& field, std::span<const Rect> regions);

  /// By LOD.
  std::vector<Grid<Chunk>> lods;

 private:
  void measure(const Heightfield& field, int lod, const glm::ivec2& at);
};

}  // namespace underfoot
