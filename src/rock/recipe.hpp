#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

enum class RockForm : std::uint8_t { boulder, clinker, outcrop, ledge, columns, spire, slab, block, tor, arch };
enum class Stone : std::uint8_t { basalt, granite };

/// As recipes spell them, in the enums' order.
std::vector<std::string> rock_form_names();
std::vector<std::string> stone_names();

/// Everything that a rock is made from. `usual_recipe` gives values that suit a form.
struct RockRecipe {
  /// Its id, class and rules of placement. The rest of its manifest is measured.
  Piece piece;
  RockForm form = RockForm::boulder;
  Stone stone = Stone::basalt;
  std::uint64_t seed = 0;
  /// Its width, height and depth, with the part that is sunk.
  Vec3 size_m{2, 1.5, 1.8};
  /// From 0 for a ball to 1 for a block.
  double squareness = 0.3;
  /// How far its beds dip, or a spire leans.
  double tilt_deg = 0;
  /// A spire is cleft in two.
  bool split = false;
  /// The width and height of the way under an arch, which runs along z.
  Vec2 opening_m{0};

  /// In place of the stone's own.
  std::optional<Color> color;
  /// How strongly each shows, where 1 is as the stone has it.
  double facets = 1;
  double cracks = 1;
  double strata = 1;
  double lichen = 1;

  /// The most in each level, nearest first.
  std::vector<std::size_t> triangles{300, 70};
  /// The side of its textures. 0 chooses by its size.
  int texture_px = 0;
  /// It gets one more level, which is an impostor.
  bool has_impostor = false;
};

/// With `size_m`, the lengths that depend on it are in proportion.
RockRecipe usual_recipe(RockForm form, Stone stone, const std::optional<Vec3>& size_m = std::nullopt);

/// Throws an Error, at the recipe's key, for a value out of range.
void validate(const RockRecipe& recipe);

}  // namespace underfoot
