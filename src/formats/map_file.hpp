#pragma once

#include "brush/rules.hpp"

namespace underfoot {

inline constexpr double map_limit_bytes = 512e6;
inline constexpr std::size_t brush_limit_sides = 1024;
inline constexpr int curve_limit_points = 255;

/// Reads a Quake, Valve 220, Quake 2 or Quake 3 `.map`. A brush that cannot be read is skipped with a warning.
/// Throws an Error, with the line, for a file that is cut off or is no map.
BrushMap read_map(std::string_view text);

/// Reads a JSON file of rules. Throws an Error for an unknown key or role.
MapRules read_map_rules(std::string_view text);

}  // namespace underfoot
