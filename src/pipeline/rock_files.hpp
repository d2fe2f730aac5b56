#pragma once

#include <string>
#include <vector>

#include "pipeline/records.hpp"
#include "rock/rock.hpp"

namespace underfoot {

struct RecipeFile {
  std::string path;
  RockRecipe recipe;
};

/// Each recipe or, for a folder, each `.json` file in it that is not a kit's. Throws an Error for a bad one, or for two
/// with the same id.
std::vector<RecipeFile> load_recipes(std::span<const std::string> paths, const FileReader& files);

/// A rock's textures, model, manifest and record. Faults name them as if in `folder`.
ReviewedPiece rock_files(Rock rock, const std::string& folder, unsigned threads);

}  // namespace underfoot
