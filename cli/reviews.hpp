#pragma once

#include <span>
#include <string>

#include "piece/record.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

/// Prints the pieces' warnings and faults, and that they were `done`. If any has a fault, it throws Unmet instead,
/// with the `upshot` after their count.
void report(std::span<const Review> reviews, const std::string& done, const std::string& upshot,
            const CommonOptions& common);

}  // namespace underfoot::cli
