#pragma once

#include <map>
#include <shared_mutex>
#include <vector>

#include "scatter/gap.hpp"
#include "scatter/rule.hpp"

namespace underfoot {

struct HandPlaced {
  Placement placement;
  Claim claim;
};

/// The pieces stood by hand, which can be added to while other threads read them.
class HandPlacements {
 public:
  /// Faults are reported at `place`, which begins each key.
  Placement add(const Rule& rule, const HandPlacement& hand, const std::string& place, Warnings& warnings);
  /// At least those that stand in `region`, or whose gap reaches into it, ordered by position.
  [[nodiscard]] std::vector<HandPlaced> near(const Rect& region) const;
  /// How far the class's largest reaches from its `at`.
  [[nodiscard]] double reach_of(std::size_t piece_class) const;
  [[nodiscard]] Rect bounds() const;

 private:
  [[nodiscard]] std::vector<HandPlaced> gather(const Rect& region) const;

  mutable std::shared_mutex mutex_;
  /// A grid for each power of two, so that one huge piece does not slow the search for small ones. Each placement
  /// is in the finest grid whose cells are at least as wide as its reach and gap.
  std::map<double, std::map<Cell, std::vector<HandPlaced>>> grids_;
  std::map<std::size_t, double> reach_m_;
  Rect bounds_;
};

}  // namespace underfoot
