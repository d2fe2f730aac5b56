#pragma once

#include <vector>

#include "base/hash.hpp"
#include "scatter/candidate.hpp"

namespace underfoot {

/// A site's own hash decides its chance, and these decide the rest. The numbers are part of the format.
enum class SiteSalt : std::uint8_t { jitter = 0, family = 1, traits = 2, yaw = 3, budget = 4 };

inline std::uint64_t roll(std::uint64_t random, SiteSalt salt) {
  return hash(random, static_cast<std::uint64_t>(salt));
}

inline Vec2 two_shares(std::uint64_t bits) {
  return Vec2(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)) * 0x1p-32;
}
/// Such a point prints short and reads back the same.
inline Vec2 on_millimetres(const Vec2& at) { return {round_to(at.x, 1000), round_to(at.y, 1000)}; }
inline double scale_of(const Range& scales, std::uint64_t traits) {
  return std::clamp(round_to(scales.at(static_cast<std::uint16_t>(traits >> 16U) * 0x1p-16), 1000), scales.low,
                    scales.high);
}

/// The sites that can have a candidate in `region`.
CellBlock sites_covering(const Lattice& lattice, const Rect& region);

/// Replaces `candidates` with those of `sites`, row by row.
void roll_sites(const Rule& rule, const Lattice& lattice, const CellBlock& sites, std::vector<Candidate>& candidates);

}  // namespace underfoot
