#pragma once

#include <cstdint>
#include <vector>

#include "scatter/circle.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {

/// The room that a candidate with solids asks for.
struct Claim {
  Circle built;
  /// The same as `built` unless it would like to tip.
  Circle tipped;
  double gap_m = 0;
  /// The higher stays. Of two that are equal, neither does.
  double priority = 0;
  /// Both outlines lie within this distance of the built one's centre, and that within `shift_m` of its site's point.
  double reach_m = 0;
  double shift_m = 0;
};

/// What the neighbours leave of a claim, best first.
enum class GapVerdict : std::uint8_t { as_wished = 0, as_built = 1, gives_way = 2 };

/// The claims of a block of sites, laid out for SIMD, and the worst verdict that each has had.
///
/// A claim gives way to any of higher priority whose built outline is within the gap of its own, whether or not that
/// one stays. Its tipped outline must clear the built outline of each neighbour that it has not driven out, and the
/// tipped outline of each of higher priority.
class GapField {
 public:
  /// Empties the field, and lays it over `sites`.
  void reset(const CellBlock& sites, double spacing_m);

  void stake(const Cell& site, const Claim& claim);
  /// Judges the claims of `wanted` against all of the field's, which must hold every site that can reach them.
  void judge_among_themselves(const CellBlock& wanted);
  /// Judges the field's claims against one from elsewhere.
  void judge_against(const Claim& other);
  /// The same, for one site only.
  void judge_site_against(const Cell& site, const Claim& other);
  [[nodiscard]] GapVerdict verdict(const Cell& site) const;

 private:
  [[nodiscard]] std::size_t index_of(const Cell& site) const;
  void judge_run_against(std::size_t first, std::size_t count, const Claim& other);

  CellBlock sites_;
  double spacing_m_ = 1;
  /// The largest among the claims.
  double reach_m_ = 0;
  double gap_m_ = 0;
  /// One array of `stride_` after another: each of a Claim's numbers, and then the verdicts.
  std::size_t stride_ = 0;
  std::vector<double> numbers_;
};

}  // namespace underfoot
