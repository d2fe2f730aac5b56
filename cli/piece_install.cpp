#include "pipeline/install.hpp"
#include "reviews.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

void run_piece_install(const InstallOptions& options, const CommonOptions& common) {
  const KitRules rules = load_kit_rules(options.rules, options.kit, DiskReader());
  const std::vector<Review> reviews =
      install_pieces(options.manifests, options.kit, rules, common.threads, ProgressLine().progress());
  report(reviews, "installed in " + options.kit, ", so nothing is installed", common);
}

}  // namespace underfoot::cli
