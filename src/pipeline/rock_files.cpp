#include "pipeline/rock_files.hpp"

#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "formats/maps.hpp"
#include "formats/record_file.hpp"
#include "formats/rock_file.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/wrap_file.hpp"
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
  for (const std::string_view ending : {".json", ".rock"}) {
    if (lower_case(id).ends_with(ending)) id.erase(id.size() - ending.size());
  }
  return {path, in_file(path, [&] { return read_rock_recipe(read_whole(path, files, "recipe"), id); })};
}

std::vector<std::string> recipes_at(const std::string& path, const FileReader& files) {
  std::optional<std::vector<std::string>> listed = files.list(path);
  if (!listed) return {path};
  std::erase_if(*listed, std::not_fn(is_recipe));
  if (listed->empty()) throw Error({path, "", "there is no <id>.rock.json here", "check the path"});
  std::ranges::sort(*listed);
  for (std::string& name : *listed) name = path_in(path, name);
  return *listed;
}

}  // namespace

std::vector<RecipeFile> load_recipes(std::span<const std::string> paths, const FileReader& files) {
  std::vector<RecipeFile> recipes;
  std::map<std::string, std::string> path_by_id;
  for (const std::string& given : paths) {
    for (const std::string& path : recipes_at(given, files)) {
      const RecipeFile& file = recipes.emplace_back(load_recipe(path, files));
      const auto [other, is_new] = path_by_id.try_emplace(lower_case(file.recipe.piece.id), path);
      if (!is_new) throw Error({path, "id", other->second + " makes a piece of the same id", "give each its own"});
    }
  }
  return recipes;
}

ReviewedPiece rock_files(Rock rock, const std::string& folder, unsigned threads) {
  const std::string& id = rock.made.piece.id;
  const ByMap<std::string> names{id + ".color.png", id + ".normal.png", id + ".orm.png"};
  const ByMap<const Grid<Color>*> pictures{&rock.textures.color, &rock.textures.normal, &rock.textures.orm};
  std::vector<OutputFile> files(names.size());
  parallel_for(names.size(), threads, [&](std::size_t map) { files[map] = {names[map], write_png(*pictures[map])}; });
  const std::shared_ptr<const Material> material = material_of_files("M_rock_" + id, names);
  for (Model& level : rock.made.levels) level.parts.front().material = material;
  std::ranges::move(piece_files(rock.made), std::back_inserter(files));
  return record_new_piece(id, std::move(files), std::move(rock.steps), folder);
}

}  // namespace underfoot
