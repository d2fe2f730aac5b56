#pragma once

#include <vector>

#include "rock/recipe.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot::rock {

/// To the millimetre.
inline Vec3 tidy(const Vec3& point) { return {round_to(point.x, 1e3), round_to(point.y, 1e3), round_to(point.z, 1e3)}; }

/// For a rock whose first level is `shape`, and which was put together from `blocks`.
std::vector<CollisionShape> solids_of(const RockRecipe& recipe, const Mesh& shape, std::span<const Polytope> blocks);

/// Points on `shape` over the ground: `top` on its flats, the highest first, and `side` on its walls.
std::vector<Socket> sockets_of(const RockRecipe& recipe, const Mesh& shape);

}  // namespace underfoot::rock
