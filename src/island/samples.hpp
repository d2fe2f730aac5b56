#pragma once

#include <memory>

#include "island/recipe.hpp"
#include "island/shape_tree.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

/// Near a crisp shape: the field that the blurred one gives way to, and by how much.
struct CrispValues {
  BrickValues field;
  BrickValues weight;

  bool operator==(const CrispValues&) const = default;
};

/// The first stage of the recipe, for one brick.
struct Brick {
  /// Of the shapes that it was sampled from.
  std::uint64_t print = 0;
  /// Null if every voxel is at one end of the band.
  std::shared_ptr<const BrickSamples> values;
  std::shared_ptr<const CrispValues> crisp;
  Sample low = 0;
  Sample high = 0;
};

struct SampledBlock {
  std::uint64_t print = 0;
  bool is_near_surface = false;
  std::array<Brick, std::size_t{bricks_across} * bricks_across * bricks_across> bricks;
};

/// A block that is absent is all outside.
using Samples = ByBlock<std::shared_ptr<const SampledBlock>>;

struct Resampled {
  Samples samples;
  /// The blocks whose meshes may differ from those of the earlier samples, and where in its window each may.
  ByBlock<VoxelBox> touched;
};

/// Keeps what it can of `earlier`, which must be of the same recipe. Throws an Error past the limit of blocks.
Resampled sample(const ShapeTree& tree, const Recipe& recipe, const Samples& earlier, unsigned threads,
                 Progress& progress);

}  // namespace underfoot
