#pragma once

#include <string>
#include <vector>

#include "formats/recipe_file.hpp"
#include "pipeline/records.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

struct RecipeFile {
  std::string path;
  PieceRecipe recipe;
};

/// Each recipe or, for a folder, each `.json` file in it that is not a kit's. Throws an Error for a bad one, or for two
/// with the same id.
std::vector<RecipeFile> load_recipes(std::span<const std::string> paths, const FileReader& files);

/// Makes the piece, and gives its textures, model, manifest and record. Faults name them as if in `folder`.
ReviewedPiece make_piece(const PieceRecipe& recipe, const std::string& folder, unsigned threads, Progress& progress);

}  // namespace underfoot
