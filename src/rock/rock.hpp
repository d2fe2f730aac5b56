#pragma once

#include "piece/record.hpp"
#include "piece/wrap.hpp"
#include "rock/recipe.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

/// Baked on a rock's UVs, as glTF reads them. Each level has its own part of them.
struct RockTextures {
  Grid<Color> color;
  Grid<Color> normal;
  /// Occlusion, roughness and metal.
  Grid<Color> orm;
};

struct Rock {
  /// Each level is one part, which has no material yet.
  WrappedPiece made;
  RockTextures textures;
  /// The work done.
  std::vector<Step> steps;
};

/// The same to the bit for any `threads`. Throws an Error for a bad recipe.
Rock make_rock(const RockRecipe& recipe, unsigned threads, Progress& progress);

/// The grain that the stone shader lays over every rock. It tiles. Red and green hold the fall of its surface along
/// the columns and the rows, and blue its tone, each round a half.
Grid<Color> make_stone_grain();

}  // namespace underfoot
