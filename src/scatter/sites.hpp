#pragma once

#include <vector>

#include "scatter/candidate.hpp"
#include "underfoot/base/hash.hpp"

namespace underfoot {

/// A site's own hash decides its chance, and these decide the rest. The numbers are part of the format.
enum class Die : std::uint8_t { jitter = 0, family = 1, traits = 2, yaw = 3, budget = 4 };

inline std::uint64_t roll(std::uint64_t dice, Die die) { return hash(dice, static_cast<std::uint64_t>(die)); }

/// The sites that can have a candidate in `region`.
CellBlock sites_covering(const Lattice& lattice, const Rect& region);

/// Replaces `candidates` with those of `sites`, row by row.
void roll_sites(const Rule& rule, const Lattice& lattice, const CellBlock& sites, std::vector<Candidate>& candidates);

}  // namespace underfoot
