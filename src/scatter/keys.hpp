#pragma once

#include <optional>
#include <string>

#include "scatter/rule.hpp"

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

inline SiteName site_name_of(const Rule& rule, const Placement& placement) {
  if (placement.spawner >= 0) return {placement.site, false, 0, placement.copy, placement.socket, placement.spawner};
  const std::uint32_t piece = placement.is_attached() ? placement.host_piece : placement.piece;
  return {placement.site, placement.by_hand,
          placement.by_hand ? piece : rule.classes[rule.pieces[piece].piece_class].lattice, placement.copy,
          placement.socket};
}

void append_key(const Rule& rule, const SiteName& name, std::string& text);
/// Nothing if it names no site of this surface.
std::optional<SiteName> parse_key(const Rule& rule, const std::string& key);
/// Holds the `at` of whatever stands on the site, but not what is attached to that.
Rect bounds_of(const Rule& rule, const SiteName& name);

}  // namespace underfoot
