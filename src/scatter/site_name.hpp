#pragma once

#include "underfoot/base/cells.hpp"

namespace underfoot {

/// What a key says: `surface:lattice:column:row`, or `surface:piece:@x:z` with `#n` for the nth copy.
/// A spawner stands in the lattice's place, with `#n` for a cluster's nth member. What is attached has its host's, then
/// `/socket`.
struct SiteName {
  Cell site;
  bool by_hand = false;
  /// The lattice or, by hand, the piece.
  std::size_t owner = 0;
  std::uint32_t copy = 0;
  std::int32_t socket = -1;
  /// In place of the `owner`.
  std::int32_t spawner = -1;

  auto operator<=>(const SiteName&) const = default;
};

}  // namespace underfoot
