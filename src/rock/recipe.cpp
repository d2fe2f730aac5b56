#include "rock/recipe.hpp"

#include <fmt/core.h>

#include <array>

#include "piece/record.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

struct Usual {
  const char* name;
  const char* class_name;
  Vec3 size_m;
  double squareness;
  double tilt_deg;
  Up up;
  /// As a share of its height.
  double sink;
  double slope_max_deg;
};

const Usual& usual_of(RockForm form) {
  static constexpr std::array<Usual, 10> forms{{
      {"boulder", "rock", {2, 1.5, 1.8}, 0.3, 12, Up::ground, 0.07, 90},
      {"clinker", "clutter", {0.42, 0.26, 0.34}, 0.2, 0, Up::ground, 0.15, 90},
      {"outcrop", "landform", {11, 5, 7}, 0.8, 28, Up::ground, 0.07, 38},
      {"ledge", "landform", {12, 3.6, 6}, 0.8, 3, Up::ground, 0.07, 30},
      {"columns", "landform", {7, 6, 6}, 1, 0, Up::world, 0.05, 30},
      {"spire", "landform", {5, 13, 4.5}, 0.6, 4, Up::world, 0.03, 32},
      {"slab", "landform", {5, 0.23, 3.5}, 0.9, 0, Up::ground, 0, 20},
      {"block", "landform", {6, 4.5, 5}, 0.9, 5, Up::ground, 0.07, 38},
      {"tor", "landform", {10, 8, 7}, 0.5, 2, Up::world, 0.04, 30},
      {"arch", "landform", {12, 8, 4}, 0.8, 4, Up::world, 0.04, 20},
  }};
  return forms.at(static_cast<std::size_t>(form));
}

void validate_size(const RockRecipe& recipe) {
  const Vec3& size = recipe.size_m;
  for (int axis = 0; axis < 3; ++axis) require_within("size_m", size[axis], {0.05, 200});
  const double most = recipe.form == RockForm::slab ? 50 : 10;
  if (std::max({size.x, size.y, size.z}) > most * std::min({size.x, size.y, size.z})) {
    throw Error("size_m", fmt::format("one side is more than {} times another", most), "make it thicker or shorter");
  }
  require_within("sink_m", recipe.piece.sink_m, {0, size.y / 2});
  if (recipe.form != RockForm::arch) return;
  const Vec2 most_m(round_to(size.x * 0.7, 100), round_to(size.y * 0.85 - recipe.piece.sink_m, 100));
  const Vec2 least_m(round_to(size.x * 0.1, 100), round_to(size.y * 0.1, 100));
  for (int axis = 0; axis < 2; ++axis) {
    if (Range{least_m[axis], most_m[axis]}.contains(recipe.opening_m[axis])) continue;
    throw Error("opening_m", "an arch of this size cannot have that opening",
                fmt::format("give [width, height] from [{}, {}] to [{}, {}], or change size_m", least_m.x, least_m.y,
                            most_m.x, most_m.y));
  }
}

void validate_budgets(const RockRecipe& recipe) {
  if (recipe.triangles.empty()) throw Error("triangles", "the rock has no level", "give at least one count");
  require_at_most("triangles", static_cast<double>(recipe.triangles.size()), level_limit, "levels");
  for (const std::size_t count : recipe.triangles) {
    require_within("triangles", static_cast<double>(count), {recipe.form == RockForm::arch ? 40.0 : 12.0, 20'000});
  }
  if (std::ranges::adjacent_find(recipe.triangles, std::ranges::less_equal()) != recipe.triangles.end()) {
    throw Error("triangles", "the counts do not fall", "list the nearest level first");
  }
  const int side = recipe.texture_px;
  if (side != 0 && (side < 64 || side > 2048 || !std::has_single_bit(static_cast<unsigned>(side)))) {
    throw Error("texture_px", fmt::format("a texture cannot be {} pixels across", side),
                "write 64, 128, 256, 512, 1024 or 2048");
  }
}

}  // namespace

std::vector<std::string> rock_form_names() {
  std::vector<std::string> names;
  for (int form = 0; form <= static_cast<int>(RockForm::arch); ++form) {
    names.emplace_back(usual_of(static_cast<RockForm>(form)).name);
  }
  return names;
}

std::vector<std::string> stone_names() { return {"basalt", "granite"}; }

RockRecipe usual_recipe(RockForm form, Stone stone, const std::optional<Vec3>& size_m) {
  const Usual& usual = usual_of(form);
  const Vec3 size = size_m.value_or(usual.size_m);
  const Vec3 sane = glm::clamp(size, 0.0, piece_limit_m);
  return {
      .piece = {.id = usual.name,
                .class_name = usual.class_name,
                .family = form == RockForm::clinker ? usual.name : stone_names().at(static_cast<std::size_t>(stone)),
                .up = usual.up,
                .sink_m = round_to(usual.sink * sane.y, 100),
                .slope_max_deg = usual.slope_max_deg,
                .tip = form == RockForm::boulder},
      .form = form,
      .stone = stone,
      .size_m = size,
      .squareness = usual.squareness,
      .tilt_deg = usual.tilt_deg,
      .opening_m = form == RockForm::arch ? Vec2(sane.x * 0.4, sane.y * 0.58) : Vec2(0),
      .triangles = usual_triangles(usual.class_name)};
}

void validate(const RockRecipe& recipe) {
  validate_size(recipe);
  validate(recipe.piece);
  require_within("squareness", recipe.squareness, {0, 1});
  require_within("tilt_deg", recipe.tilt_deg, {-45, 45});
  require_within("facets", recipe.facets, {0, 3});
  require_within("cracks", recipe.cracks, {0, 3});
  require_within("strata", recipe.strata, {0, 3});
  require_within("lichen", recipe.lichen, {0, 3});
  validate_budgets(recipe);
}

}  // namespace underfoot
