#pragma once

#include "texture/texels.hpp"
#include "tree/recipe.hpp"

namespace underfoot::tree {

/// The textures have bark in this strip of U, which repeats along V, and four twigs in the rest.
inline constexpr Range bark_u{0.02, 0.23};
/// Of a twig's picture, as a share of its length.
inline constexpr double twig_width = 0.75;

/// The UVs of one of the four. Its root is in the middle of the edge with the most V.
Rect twig_uvs(std::uint64_t random);

SurfaceMaps paint_textures(const TreeRecipe& recipe);

}  // namespace underfoot::tree
