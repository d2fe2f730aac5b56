#pragma once

#include <span>

#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/world/report.hpp"

namespace underfoot {

/// The report's region from above, with +x to the right and +z down: shaded ground in its biomes' colours, each
/// placement at its radius, and a legend.
Grid<Color> draw_map(const Scatter& scatter, const Report& report, std::span<const Placement> placements,
                     unsigned threads, Progress& progress);

}  // namespace underfoot
