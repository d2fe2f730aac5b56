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

/// How many pieces of one class stand in a region, and how close together.
struct ClassReport {
  std::string name;  ///< The class's.
  /// Hand placements included.
  std::size_t placements = 0;
  /// How many of those are hand placements.
  std::size_t by_hand = 0;
  /// The class's, if it has one.
  std::optional<Budget> budget;
  /// The budget's radius or, without one, as far as the class is drawn.
  double within_m = 0;
  /// Counts only the rule's pieces, since hand placements are exempt.
  WorstSpot worst_spot;
  /// How many hand placements stand there besides.
  std::size_t by_hand_at_worst_spot = 0;

  /// Whether the worst spot has more than the budget allows.
  [[nodiscard]] bool over_budget() const { return budget && std::cmp_greater(worst_spot.count, budget->count); }
};

/// The size of one island.
struct IslandReport {
  std::string name;  ///< The island's.
  /// Of its mesh.
  std::size_t triangles = 0;
  /// How many pieces stand on it.
  std::size_t placements = 0;
};

/// What stands in a region.
struct Report {
  /// On the ground plane.
  Rect region;
  /// How many pieces stand on the ground there.
  std::size_t placements = 0;
  /// Those that have pieces in the kit.
  std::vector<ClassReport> classes;
  /// Placements, by piece id.
  std::map<std::string, std::size_t> pieces;
  /// Placements, by biome.
  std::map<std::string, std::size_t> biomes;
  /// Show these to the user.
  Warnings warnings;
  /// Their pieces are not among the counts above.
  std::vector<IslandReport> islands{};
};

/// `placements` are those of `region`. A class over its budget gets a warning.
Report make_report(const Scatter& scatter, const Rect& region, std::span<const Placement> placements, unsigned threads,
                   Progress& progress);

}  // namespace underfoot
