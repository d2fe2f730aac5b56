#include "pipeline/install.hpp"
#include "reviews.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

void run_piece_check(const CheckOptions& options, const CommonOptions& common) {
  const DiskReader disk;
  const KitRules rules = load_kit_rules(options.rules, options.kit, disk);
  const std::vector<Review> reviews = check_kit(options.kit, disk, rules, common.threads, ProgressLine().progress());
  report(reviews, "passed", "", common);
}

}  // namespace underfoot::cli
