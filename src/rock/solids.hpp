#pragma once

#include <vector>

#include "underfoot/geometry/mesh.hpp"
#include "underfoot/piece/record.hpp"
#include "underfoot/rock/recipe.hpp"

namespace underfoot::rock {

/// For a rock whose first level is `shape`, and which was put together from `blocks`.
std::vector<CollisionShape> solids_of(const RockRecipe& recipe, const Mesh& shape, std::span<const Polytope> blocks);

/// Checks that nothing of an arch, drawn or solid, is in the way under it.
Step check_way_under(const RockRecipe& recipe, const Mesh& shape, const Piece& piece);

/// Points on `shape` over the ground: `top` on its flats, the highest first, and `side` on its walls.
std::vector<Socket> sockets_of(const RockRecipe& recipe, const Mesh& shape);

}  // namespace underfoot::rock
