#include "formats/recipe_file.hpp"

#include "formats/json.hpp"
#include "formats/schemas.hpp"
#include "piece/record.hpp"

namespace underfoot {
namespace {

void read_placing(JsonObject& object, Piece& piece) {
  object.read("id", piece.id, "The piece's id. Default: the file's name.");
  object.read("class", piece.class_name, "As in a manifest. Default: by form.");
  object.read("family", piece.family, "As in a manifest. Default: a rock's stone, or `clinker`.");
  if (const auto up =
          object.find("up", "As in a manifest. Default: trees, columns, spires, tors and arches stay upright."))
    piece.up = static_cast<Up>(up->word("direction", {"ground", "world"}));
  object.read("sink_m", piece.sink_m,
              "As in a manifest, up to half of a rock's height. Default: 3 to 7% of a rock's height, 15% of a "
              "clinker's, and 0 for a slab.");
  object.read("slope_max_deg", piece.slope_max_deg,
              "As in a manifest. Default: 20 to 38 for landforms, 32 for trees and 40 for a bush.");
  object.read("tip", piece.tip, "As in a manifest. Default: true for boulders.");
  object.read("biomes", piece.biomes, "As in a manifest.");
}

/// A key that only one form has.
template <typename Value>
void read_for(RockForm form, const RockRecipe& recipe, JsonObject& object, const std::string& key, Value& into,
              std::string_view help) {
  const std::optional<JsonValue> value = object.find(key, help);
  if (value && recipe.form != form) {
    throw Error(key, "only the form \"" + rock_form_names()[static_cast<int>(form)] + "\" has this", "remove the key");
  }
  if (value) value->read(into);
}

RockRecipe read_rock(JsonObject& object, RockForm form, const std::string& id) {
  const std::optional<JsonValue> stone =
      object.find("stone", "Basalt is dark and sharp. Granite is pale, speckled and worn round. Default: basalt.");
  std::optional<Vec3> size_m;
  object.read("size_m", size_m,
              "Its width, height and depth, with the part that is sunk. An arch may come out about a tenth larger. "
              "Default: by form.");
  RockRecipe recipe =
      usual_recipe(form, stone ? static_cast<Stone>(stone->word("stone", stone_names())) : Stone::basalt, size_m);
  recipe.piece.id = id;
  read_placing(object, recipe.piece);
  object.read("seed", recipe.seed, "Each seed gives another piece.");
  object.read("squareness", recipe.squareness,
              "From 0 for balls to 1 for blocks. Columns ignore it. Default: by form, 0.3 for a boulder.");
  object.read("tilt_deg", recipe.tilt_deg,
              "How far its beds dip, or a spire leans, from -45 to 45. On boulders, clinkers, columns and slabs only "
              "the markings dip. Default: 28 for an outcrop, 12 for a boulder, and 0 to 5 for the rest.");
  read_for(RockForm::spire, recipe, object, "split", recipe.split,
           "Cleaves a spire in two. Only for that form. Default: false.");
  read_for(RockForm::arch, recipe, object, "opening_m", recipe.opening_m,
           "The width and height of the way under an arch: 10 to 70% of its width, and 10 to about 80% of its height. "
           "Only for that form. Default: 40% and 58%.");
  object.read("color", recipe.color, "The stone's colour. Default: by stone.");
  object.read("facets", recipe.facets, "How strongly chipped facets show, from 0 to 3.");
  object.read("cracks", recipe.cracks, "How strongly cracks show, from 0 to 3.");
  object.read("strata", recipe.strata, "How strongly beds show, from 0 to 3.");
  object.read("lichen", recipe.lichen, "How strongly lichen shows, from 0 to 3.");
  const std::vector<std::size_t> usual = usual_triangles(recipe.piece.class_name);
  if (!usual.empty()) recipe.triangles = usual;
  if (const auto triangles =
          object.find("triangles",
                      "The most triangles in each LOD. The numbers must fall, and each is at least 12, or 40 for an "
                      "arch. Default: [300, 70] for a rock, [29] for clutter and [1500, 400, 60] for a landform."))
    recipe.triangles = read_counts(*triangles);
  object.read(
      "texture_px", recipe.texture_px,
      "A power of two, from 64 to 2048. Thousands of triangles need 256 or more. Default: 128 to 512, by size.");
  object.read("impostor", recipe.has_impostor, "Adds an impostor as its last LOD.");
  object.refuse_unknown_keys();
  validate(recipe);
  return recipe;
}

TreeRecipe read_tree(JsonObject& object, TreeForm form, const std::string& id) {
  std::optional<double> height_m;
  object.read("height_m", height_m, "From 0.3 to 100. Default: by form.");
  TreeRecipe recipe = usual_recipe(form, height_m);
  recipe.piece.id = id;
  read_placing(object, recipe.piece);
  object.read("seed", recipe.seed, "Each seed gives another piece.");
  object.read("crown_m", recipe.crown_m,
              "About how wide it is, from 0.15 to 3 times its height. Default: by form, in proportion to the height.");
  object.read(
      "trunk_m", recipe.trunk_m,
      "How thick its trunk is, from 0.005 to 0.2 times its height. Default: by form, in proportion to the height.");
  object.read("leaves", recipe.leaves, "How many twigs of leaves it has, from 0 to 3. Default: 1.");
  object.read("leaf_color", recipe.leaf_color, "The colour of its leaves. Default: by form.");
  object.read("bark_color", recipe.bark_color, "The colour of its bark. Default: by form.");
  object.refuse_unknown_keys();
  validate(recipe);
  return recipe;
}

PieceRecipe read_either(const JsonValue& file, const std::string& id) {
  JsonObject object(file);
  require_format_1(object);
  std::vector<std::string> forms = rock_form_names();
  const std::size_t rocks = forms.size();
  std::ranges::move(tree_form_names(), std::back_inserter(forms));
  const std::size_t form = object.require("form", "The kind of rock or tree.").word("form", forms);
  if (form < rocks) return read_rock(object, static_cast<RockForm>(form), id);
  return read_tree(object, static_cast<TreeForm>(form - rocks), id);
}

}  // namespace

PieceRecipe read_recipe(std::string_view text, const std::string& id) {
  return read_either(JsonValue(*parse_json(text)), id);
}

std::string recipe_schema() {
  return schema_of("Rock or tree recipe", [](const JsonValue& file) { read_either(file, "a"); });
}

}  // namespace underfoot
