#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "underfoot/scatter/settings.hpp"

namespace underfoot {

/// A piece stood while the game ran.
struct AddedPiece {
  HandPlacement hand;
  /// See `Placement::copy`.
  std::uint32_t copy = 0;
  /// Whether the rule's pieces make way for it.
  bool displaces = true;
};

/// The key that it has, or would have, on that surface.
std::string key_of(const std::string& surface_id, const AddedPiece& added);

/// How one surface differs from what its world file grows: all that a saved game needs to hold.
struct Exceptions {
  /// By key, the piece that was taken away. If the site now grows another piece, that one stays.
  std::map<std::string, std::string> removed;
  /// Sorted by piece, position and copy.
  std::vector<AddedPiece> added;
};

/// By surface id.
using ScatterState = std::map<std::string, Exceptions>;

}  // namespace underfoot
