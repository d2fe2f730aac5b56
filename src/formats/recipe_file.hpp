#pragma once

#include <string_view>
#include <variant>

#include "rock/recipe.hpp"
#include "tree/recipe.hpp"

namespace underfoot {

using PieceRecipe = std::variant<RockRecipe, TreeRecipe>;

/// Its `form` says which it is. `id` serves unless it has its own. Throws an Error for an unknown key or a bad value.
PieceRecipe read_recipe(std::string_view text, const std::string& id);

}  // namespace underfoot
