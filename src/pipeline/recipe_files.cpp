#include "pipeline/recipe_files.hpp"

#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "formats/maps.hpp"
#include "formats/painted_model.hpp"
#include "formats/recipe_file.hpp"
#include "formats/record_file.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/wrap_file.hpp"
#include "rock/rock.hpp"
#include "tree/tree.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

bool is_recipe(const std::string& name) {
  const std::string lowered = lower_case(name);
  return lowered.ends_with(".json") && !lowered.starts_with('.') && !lowered.ends_with(manifest_suffix) &&
         !lowered.ends_with(record_suffix) && lowered != kit_rules_name;
}

RecipeFile load_recipe(const std::string& path, const FileReader& files) {
  std::string id = file_name_of(path_in("", path));
  for (const std::string_view ending : {".json", ".rock", ".tree"}) {
    if (lower_case(id).ends_with(ending)) id.erase(id.size() - ending.size());
  }
  return {path, in_file(path, [&] { return read_recipe(read_whole(path, files, "recipe"), id); })};
}

std::vector<std::string> recipes_at(const std::string& path, const FileReader& files) {
  std::optional<std::vector<std::string>> listed = files.list(path);
  if (!listed) return {path};
  std::erase_if(*listed, std::not_fn(is_recipe));
  if (listed->empty()) throw Error({path, "", "there is no <id>.rock.json or <id>.tree.json here", "check the path"});
  std::ranges::sort(*listed);
  for (std::string& name : *listed) name = path_in(path, name);
  return *listed;
}

ReviewedPiece rock_files(const RockRecipe& recipe, const std::string& folder, unsigned threads, Progress& progress) {
  Rock rock = make_rock(recipe, threads, progress);
  const std::string& id = rock.made.piece.id;
  const ByMap<std::string> names{id + ".color.png", id + ".normal.png", id + ".orm.png"};
  const ByMap<const Grid<Color>*> pictures{&rock.textures.color, &rock.textures.normal, &rock.textures.orm};
  std::vector<OutputFile> files(names.size());
  parallel_for(names.size(), threads,
               [&](std::size_t map) { files[map] = {names[map], write_png(six_bits_of(*pictures[map]))}; });
  const std::shared_ptr<const Material> material = material_of_files("M_rock_" + id, names);
  for (Model& level : rock.made.levels) level.parts.front().material = material;
  if (recipe.has_impostor) {
    const auto colors = std::make_shared<const Texels>(read_texels(files.front().bytes));
    add_impostor(rock.made, std::array{PaintedPart{rock.made.levels.front().parts.front().mesh, colors}}, threads);
  }
  std::ranges::move(piece_files(rock.made), std::back_inserter(files));
  return record_new_piece(id, std::move(files), std::move(rock.steps), folder);
}

ReviewedPiece tree_files(Tree tree, const std::string& folder, unsigned threads) {
  const std::string id = tree.made.piece.id;
  const std::shared_ptr<const Material> material = cutout_material(id, tree.maps, true);
  for (Model& level : tree.made.levels) level.parts.front().material = material;
  add_impostor(tree.made, painted_parts(tree.made.levels.front()), threads);
  tree.steps.push_back({"impostor", "baked from the first level"});
  return record_new_piece(id, piece_files(tree.made), std::move(tree.steps), folder);
}

}  // namespace

std::vector<RecipeFile> load_recipes(std::span<const std::string> paths, const FileReader& files) {
  std::vector<RecipeFile> recipes;
  std::map<std::string, std::string> path_by_id;
  for (const std::string& given : paths) {
    for (const std::string& path : recipes_at(given, files)) {
      const RecipeFile& file = recipes.emplace_back(load_recipe(path, files));
      const std::string id = std::visit([](const auto& recipe) { return recipe.piece.id; }, file.recipe);
      const auto [other, is_new] = path_by_id.try_emplace(lower_case(id), path);
      if (!is_new) throw Error({path, "id", other->second + " makes a piece of the same id", "give each its own"});
    }
  }
  return recipes;
}

ReviewedPiece make_piece(const PieceRecipe& recipe, const std::string& folder, unsigned threads, Progress& progress) {
  if (const auto* tree = std::get_if<TreeRecipe>(&recipe)) return tree_files(make_tree(*tree), folder, threads);
  return rock_files(std::get<RockRecipe>(recipe), folder, threads, progress);
}

}  // namespace underfoot
