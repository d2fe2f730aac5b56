#include "tree/recipe.hpp"

#include <array>

#include "underfoot/base/error.hpp"

namespace underfoot {

std::vector<std::string> tree_form_names() { return {"oak", "pine", "birch", "bush", "dead"}; }

TreeRecipe usual_recipe(TreeForm form, const std::optional<double>& height_m) {
  const std::array<TreeRecipe, 5> usual{{
      {.height_m = 12, .crown_m = 11, .trunk_m = 0.66, .leaf_color = {82, 110, 50}, .bark_color = {112, 98, 82}},
      {.height_m = 14, .crown_m = 6.4, .trunk_m = 0.44, .leaf_color = {70, 98, 58}, .bark_color = {120, 94, 74}},
      {.height_m = 11, .crown_m = 5.4, .trunk_m = 0.3, .leaf_color = {104, 130, 58}, .bark_color = {184, 180, 168}},
      {.height_m = 1.5, .crown_m = 2, .trunk_m = 0.04, .leaf_color = {82, 110, 52}, .bark_color = {104, 88, 66}},
      {.height_m = 9, .crown_m = 6.5, .trunk_m = 0.5, .leaf_color = {128, 118, 104}, .bark_color = {140, 131, 118}},
  }};
  TreeRecipe recipe = usual[static_cast<int>(form)];
  recipe.form = form;
  const double scale = height_m.value_or(recipe.height_m) / recipe.height_m;
  recipe.height_m = height_m.value_or(recipe.height_m);
  recipe.crown_m *= scale;
  recipe.trunk_m *= scale;
  const bool is_bush = form == TreeForm::bush;
  recipe.piece = {.class_name = is_bush ? "plant" : "tree", .up = Up::world, .slope_max_deg = is_bush ? 40.0 : 32.0};
  return recipe;
}

void validate(const TreeRecipe& recipe) {
  validate(recipe.piece);
  require_within("height_m", recipe.height_m, {0.3, 100});
  require_within("crown_m", recipe.crown_m, {0.15 * recipe.height_m, 3 * recipe.height_m});
  require_within("trunk_m", recipe.trunk_m, {0.005 * recipe.height_m, 0.2 * recipe.height_m});
  require_within("leaves", recipe.leaves, {0, 3});
  require_within("sink_m", recipe.piece.sink_m, {0, recipe.height_m / 2});
}

}  // namespace underfoot
