#pragma once

#include <span>

#include "rock/rock.hpp"

namespace underfoot::rock {

/// Paints the texels of packed `charts`. `fine` is the surface that they stand in for, with the open sky in the red of
/// its colours.
RockTextures bake(std::span<const Mesh> charts, const Mesh& fine, const RockRecipe& recipe, int side_px,
                  unsigned threads);

}  // namespace underfoot::rock
