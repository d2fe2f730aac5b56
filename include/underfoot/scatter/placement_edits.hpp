#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "underfoot/base/cells.hpp"
#include "underfoot/scatter/settings.hpp"

namespace underfoot {

/// A piece stood while the game ran.
struct AddedPiece {
  /// Which piece, and how it stands.
  HandPlacement hand;
  /// See `Placement::copy`.
  std::uint32_t copy = 0;
  /// Whether the rule's pieces make way for it.
  bool displaces = true;
};

/// A piece taken away while the game ran.
struct RemovedPiece {
  /// Its id.
  std::string piece;
  /// In millimetres. A patch can move a site and keep its key.
  Cell at;
};

/// The key that it has, or would have, on that surface.
std::string key_of(const std::string& surface_id, const AddedPiece& added);

/// How one surface differs from what its world file grows: all that a saved game needs to hold.
struct PlacementEdits {
  /// By key. If the site now grows another piece, or the same one elsewhere, that stays.
  std::map<std::string, RemovedPiece> removed;
  /// Sorted by piece, position and copy.
  std::vector<AddedPiece> added;
};

/// By surface id.
using ScatterState = std::map<std::string, PlacementEdits>;

}  // namespace underfoot
