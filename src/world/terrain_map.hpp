#pragma once

#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/progress.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// The surface within `bounds` from above, with +x to the right and +z down, and 1,024 to 2,048 pixels along its longer
/// side.
Grid<Color> draw_terrain_map(const Surface& surface, const Biomes& biomes, const Rect& bounds, unsigned threads,
                             Progress& progress);

}  // namespace underfoot
