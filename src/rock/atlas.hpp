#pragma once

#include <optional>
#include <vector>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot::rock {

/// Each chart has this many texels of its own all round it, for the filter to read.
inline constexpr double gutter_px = 2;

/// Lays charts side by side in one square texture, as large as they fit. Their UVs come in any one unit, from 0 up, and
/// leave from 0 to 1. Returns the texels in that unit, or nothing if there are too many charts for the texture.
std::optional<double> pack_charts(std::vector<Mesh>& charts, int side_px);

}  // namespace underfoot::rock
