#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

enum class TreeForm : std::uint8_t { oak, pine, birch, bush, dead };

/// As recipes spell them, in the enum's order.
std::vector<std::string> tree_form_names();

/// Everything that a tree is made from. `usual_recipe` gives values that suit a form.
struct TreeRecipe {
  /// Its id, class and rules of placement. The rest of its manifest is measured.
  Piece piece;
  TreeForm form = TreeForm::oak;
  std::uint64_t seed = 0;
  double height_m = 12;
  /// About how wide its crown is.
  double crown_m = 11;
  /// How thick its trunk is at chest height.
  double trunk_m = 0.66;
  /// How many twigs of leaves it has, where 1 is as the form has it.
  double leaves = 1;
  Color leaf_color{};
  Color bark_color{};
};

/// With `height_m`, its other lengths are in proportion.
TreeRecipe usual_recipe(TreeForm form, const std::optional<double>& height_m = std::nullopt);

/// Throws an Error, at the recipe's key, for a value out of range.
void validate(const TreeRecipe& recipe);

}  // namespace underfoot
