#pragma once

#include "piece/record.hpp"
#include "piece/wrap.hpp"
#include "texture/texels.hpp"
#include "tree/recipe.hpp"

namespace underfoot {

struct Tree {
  /// Each level is one part, which has no material yet. There is no impostor yet either.
  WrappedPiece made;
  SurfaceMaps maps;
  /// The work done.
  std::vector<Step> steps;
};

/// Throws an Error for a bad recipe.
Tree make_tree(const TreeRecipe& recipe);

}  // namespace underfoot
