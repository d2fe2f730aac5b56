#pragma once

#include <span>

#include "terrain/waters.hpp"

namespace underfoot {

/// A river at one sample of its deepest line.
struct Station {
  std::uint32_t cell = 0;
  /// The middle of its channel, which swings less than the line does.
  Vec2 middle{0};
  double width_m = 0;
  float surface_m = 0;
  float bed_m = 0;
};

/// Shapes the ground round the stations into beds and banks, and fills the beds.
void carve_channels(Waters& waters, std::span<const Station> stations);

}  // namespace underfoot
