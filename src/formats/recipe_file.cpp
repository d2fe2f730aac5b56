#include "formats/recipe_file.hpp"

#include "formats/json.hpp"
#include "piece/record.hpp"

namespace underfoot {
namespace {

void read_placing(JsonObject& object, Piece& piece) {
  object.read("id", piece.id);
  object.read("class", piece.class_name);
  object.read("family", piece.family);
  if (const auto up = object.find("up")) piece.up = static_cast<Up>(up->word("direction", {"ground", "world"}));
  object.read("sink_m", piece.sink_m);
  object.read("slope_max_deg", piece.slope_max_deg);
  object.read("tip", piece.tip);
  object.read("biomes", piece.biomes);
}

/// A key that only one form has.
template <typename Value>
void read_for(RockForm form, const RockRecipe& recipe, JsonObject& object, const std::string& key, Value& into) {
  const std::optional<JsonValue> value = object.find(key);
  if (value && recipe.form != form) {
    throw Error(key, "only the form \"" + rock_form_names()[static_cast<int>(form)] + "\" has this", "remove the key");
  }
  if (value) value->read(into);
}

RockRecipe read_rock(JsonObject& object, RockForm form, const std::string& id) {
  const std::optional<JsonValue> stone = object.find("stone");
  std::optional<Vec3> size_m;
  object.read("size_m", size_m);
  RockRecipe recipe =
      usual_recipe(form, stone ? static_cast<Stone>(stone->word("stone", stone_names())) : Stone::basalt, size_m);
  recipe.piece.id = id;
  read_placing(object, recipe.piece);
  object.read("seed", recipe.seed);
  object.read("squareness", recipe.squareness);
  object.read("tilt_deg", recipe.tilt_deg);
  read_for(RockForm::spire, recipe, object, "split", recipe.split);
  read_for(RockForm::arch, recipe, object, "opening_m", recipe.opening_m);
  object.read("color", recipe.color);
  object.read("facets", recipe.facets);
  object.read("cracks", recipe.cracks);
  object.read("strata", recipe.strata);
  object.read("lichen", recipe.lichen);
  const std::vector<std::size_t> usual = usual_triangles(recipe.piece.class_name);
  if (!usual.empty()) recipe.triangles = usual;
  if (const auto triangles = object.find("triangles")) recipe.triangles = read_counts(*triangles);
  object.read("texture_px", recipe.texture_px);
  object.read("impostor", recipe.has_impostor);
  object.refuse_unknown_keys();
  validate(recipe);
  return recipe;
}

TreeRecipe read_tree(JsonObject& object, TreeForm form, const std::string& id) {
  std::optional<double> height_m;
  object.read("height_m", height_m);
  TreeRecipe recipe = usual_recipe(form, height_m);
  recipe.piece.id = id;
  read_placing(object, recipe.piece);
  object.read("seed", recipe.seed);
  object.read("crown_m", recipe.crown_m);
  object.read("trunk_m", recipe.trunk_m);
  object.read("leaves", recipe.leaves);
  object.read("leaf_color", recipe.leaf_color);
  object.read("bark_color", recipe.bark_color);
  object.refuse_unknown_keys();
  validate(recipe);
  return recipe;
}

}  // namespace

PieceRecipe read_recipe(std::string_view text, const std::string& id) {
  const auto document = parse_json(text);
  JsonObject object{JsonValue(*document)};
  require_format_1(object);
  std::vector<std::string> forms = rock_form_names();
  const std::size_t rocks = forms.size();
  std::ranges::move(tree_form_names(), std::back_inserter(forms));
  const std::size_t form = object.require("form").word("form", forms);
  if (form < rocks) return read_rock(object, static_cast<RockForm>(form), id);
  return read_tree(object, static_cast<TreeForm>(form - rocks), id);
}

}  // namespace underfoot
