#include "pipeline/piece_writer.hpp"
#include "pipeline/recipe_files.hpp"
#include "reviews.hpp"
#include "terminal.hpp"
#include "underfoot/base/parallel.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

std::vector<Review> make_all(const std::vector<RecipeFile>& recipes, const std::string& folder, unsigned threads) {
  std::vector<Review> reviews;
  const PieceWriter writer(folder, {});
  ProgressLine line;
  const bool is_alone = recipes.size() == 1;
  line.progress().begin("making pieces", recipes.size());
  parallel_in_order(recipes.size(), threads, [&](std::size_t index) {
    const unsigned own_threads = is_alone ? threads : 1;
    Progress unseen;
    ReviewedPiece piece = in_file(recipes[index].path, [&] {
      return make_piece(recipes[index].recipe, folder, own_threads, is_alone ? line.progress() : unseen);
    });
    return [&, piece = std::move(piece)] {
      reviews.push_back(writer.write(piece).review);
      if (!is_alone) line.progress().step();
    };
  });
  return reviews;
}

}  // namespace

void run_piece_make(const MakeOptions& options, const CommonOptions& common) {
  const std::vector<RecipeFile> recipes = load_recipes(options.recipes, DiskReader());
  report(make_all(recipes, options.output, common.threads), "made in " + options.output, "", common);
}

}  // namespace underfoot::cli
