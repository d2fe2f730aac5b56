#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/records.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

/// Copies the pieces into the folder `kit`, in place of any with the same ids, if every review is good.
/// Otherwise it changes nothing.
std::vector<Review> install_pieces(std::span<const std::string> manifests, const std::string& kit,
                                   const KitRules& rules, unsigned threads, Progress& progress);

/// A review for each piece in the folder, and for each record that has lost its manifest.
/// Throws an Error if there is no piece.
std::vector<Review> check_kit(const std::string& kit, const FileReader& files, const KitRules& rules, unsigned threads,
                              Progress& progress);

}  // namespace underfoot
