#pragma once

#include <cstdint>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// Perlin's gradient noise (2002) from 0 to 1, centred on 0.5, with features about one unit wide.
/// Each further octave adds detail of half the size and half the strength.
double noise(std::uint64_t seed, Vec2 point, int octaves);

}  // namespace underfoot
