#pragma once

#include "island/whitebox.hpp"
#include "rock/recipe.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot::rock {

/// A rock that stands on y = 0, at about its size.
struct BlockOut {
  Whitebox whitebox;
  /// The convex parts that it is put together from.
  std::vector<Polytope> blocks;
};

BlockOut block_out(const RockRecipe& recipe);

/// The way under an arch, in the piece's space.
Box way_under(const RockRecipe& recipe);

}  // namespace underfoot::rock
