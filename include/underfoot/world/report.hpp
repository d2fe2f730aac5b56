#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "underfoot/scatter/budget.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

struct ClassReport {
  std::string name;
  /// Hand placements included.
  std::size_t placements = 0;
  std::size_t by_hand = 0;
  std::optional<Budget> budget;
  /// The budget's radius or, without one, as far as the class is drawn.
  double within_m = 0;
  /// Counts only the rule's pieces, since hand placements are exempt.
  WorstSpot worst_spot;
  std::size_t by_hand_at_worst_spot = 0;

  [[nodiscard]] bool over_budget() const { return budget && std::cmp_greater(worst_spot.count, budget->count); }
};

struct IslandReport {
  std::string name;
  std::size_t triangles = 0;
  std::size_t placements = 0;
};

/// What stands in a region.
struct Report {
  Rect region;
  std::size_t placements = 0;
  /// Those that have pieces in the kit.
  std::vector<ClassReport> classes;
  std::map<std::string, std::size_t> pieces;
  std::map<std::string, std::size_t> biomes;
  Warnings warnings;
  /// Their pieces are not among the counts above.
  std::vector<IslandReport> islands{};
};

/// `placements` are those of `region`. A class over its budget gets a warning.
Report make_report(const Scatter& scatter, const Rect& region, std::span<const Placement> placements, unsigned threads,
                   Progress& progress);

}  // namespace underfoot
