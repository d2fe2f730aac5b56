#include "reviews.hpp"

#include <fmt/core.h>

#include <iostream>

#include "formats/record_file.hpp"
#include "terminal.hpp"

namespace underfoot::cli {

void report(std::span<const Review> reviews, const std::string& done, const std::string& upshot,
            const CommonOptions& common) {
  for (const Review& review : reviews) {
    print_warnings(review.warnings);
    for (const Fault& fault : review.faults) std::cerr << "error: " << fault.text() << '\n';
  }
  if (common.json) print(write_reviews(reviews));
  const std::string pieces = fmt::format("{} piece{}", reviews.size(), reviews.size() == 1 ? "" : "s");
  const auto bad = std::ssize(reviews) - std::ranges::count_if(reviews, &Review::is_good);
  if (bad > 0) throw Unmet(fmt::format("{} of {} failed{}", bad, pieces, upshot));
  if (!common.json) print(fmt::format("{} {}\n", pieces, done));
}

}  // namespace underfoot::cli
