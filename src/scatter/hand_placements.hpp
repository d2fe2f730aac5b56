#pragma once

#include <functional>
#include <map>
#include <vector>

#include "base/shared_map.hpp"
#include "scatter/gap.hpp"
#include "scatter/rule.hpp"
#include "underfoot/scatter/placement_edits.hpp"

namespace underfoot {

/// A hand placement as it was asked for. It is stood when it is needed, since the ground under it may change.
struct HandEntry {
  AddedPiece asked;
  std::uint32_t piece = 0;
  /// Its position in millimetres.
  Cell site;
  /// False if it is the world file's.
  bool is_added = false;
  /// At any lean, and with the sockets that can be taken.
  double reach_m = 0;

  /// What a piece that stands end to end reaches from and to, and its own length.
  struct Span {
    Vec2 from{0};
    Vec2 to{0};
    double length_m = 0;
  };
  bool is_in_row = false;
  std::optional<Span> span{};
};

struct HandPlaced {
  Placement placement;
  Claim claim;
};

inline Cell millimetre_of(const Vec2& at) { return Cell::holding(at * 1000.0 + 0.5, 1); }

/// Throws an Error at `place`, which begins each key, for a bad value or an unknown piece.
HandEntry make_hand_entry(const Rule& rule, const HandPlacement& hand, const std::string& place);
/// Nothing if there is no ground under it.
std::optional<HandPlaced> stand_by_hand(const Rule& rule, const HandEntry& entry);

/// The pieces stood by hand.
class HandPlacements {
 public:
  /// Gives it the first copy number, from its own on, that is free at its site.
  HandEntry add(const Rule& rule, HandEntry entry);
  /// Of the entries near `region`.
  void erase_if(const Rect& region, const std::function<bool(const HandEntry&)>& unwanted);
  /// Those that stand in `region`, or whose gap can reach into it, ordered by position.
  [[nodiscard]] std::vector<HandEntry> near(const Rect& region) const;
  /// How far the class's largest reaches from its `at`.
  [[nodiscard]] double reach_of(std::size_t piece_class) const;
  [[nodiscard]] Rect bounds() const;

 private:
  struct Stored {
    HandEntry entry;
    /// Holds its gap.
    Rect bounds;
  };

  /// Calls `visit(size_m, cell, stored)` for each cell whose entries may reach `region`.
  template <typename Visit>
  void for_each_cell(const Rect& region, const Visit& visit) const;

  /// A grid for each power of two, so that one huge piece does not slow the search for small ones. Each placement
  /// is in the finest grid whose cells are at least as wide as its reach and gap.
  std::map<double, SharedMap<Cell, std::vector<Stored>>> grids_;
  std::map<std::size_t, double> reach_m_;
  Rect bounds_;
};

}  // namespace underfoot
