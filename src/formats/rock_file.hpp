#pragma once

#include <string>
#include <string_view>

#include "rock/recipe.hpp"

namespace underfoot {

/// Reads and validates a recipe. The piece takes `id` unless the recipe gives one.
RockRecipe read_rock_recipe(std::string_view text, const std::string& id);

}  // namespace underfoot
