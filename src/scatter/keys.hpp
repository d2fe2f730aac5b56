#pragma once

#include <optional>
#include <string>

#include "scatter/rule.hpp"

namespace underfoot {

inline SiteName site_name_of(const Rule& rule, const Placement& placement) {
  if (placement.spawner >= 0) return {placement.site, false, 0, placement.copy, placement.socket, placement.spawner};
  const std::uint32_t piece = placement.is_attached() ? placement.host_piece : placement.piece;
  return {placement.site, placement.by_hand,
          placement.by_hand ? piece : rule.classes[rule.pieces[piece].piece_class].lattice, placement.copy,
          placement.socket};
}

/// Takes out those that the settings list as removed.
inline void leave_out_removed(const Rule& rule, std::vector<Placement>& placements) {
  if (rule.removed.empty()) return;
  std::erase_if(placements,
                [&](const Placement& placement) { return rule.removed.contains(site_name_of(rule, placement)); });
}

void append_key(const Rule& rule, const SiteName& name, std::string& text);
/// Nothing if it names no site of this surface.
std::optional<SiteName> parse_key(const Rule& rule, const std::string& key);
/// Holds the `at` of whatever stands on the site, but not what is attached to that.
Rect bounds_of(const Rule& rule, const SiteName& name);

}  // namespace underfoot
