#pragma once

#include "underfoot/base/color.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

inline constexpr Color paper{246, 244, 238};

/// The ground as a map shows it: in its biome's colour, lit from the top left, and under its water.
Color shade(const Surface& surface, const Biomes& biomes, const Vec2& point);

}  // namespace underfoot
