#pragma once

#include <array>
#include <cstdint>

#include "base/hash.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// Perlin's gradient noise (2002) from 0 to 1, centred on 0.5, with features about one unit wide.
/// Each further octave adds detail of half the size and half the strength.
double noise(std::uint64_t seed, Vec2 point, int octaves);

/// One octave from about -1 to 1, with `features` across the unit square, which it tiles. `point` is in that square.
double tiling_noise(std::uint64_t seed, const Vec2& point, int features);

/// One octave in three dimensions, centred on 0 and never further from it than the bound.
double gradient_noise(std::uint64_t seed, const Vec3& point);
inline constexpr double gradient_noise_bound = 1.04;

// The parts of `gradient_noise`, for code that fills a whole grid with it.

/// Added to each point, which keeps the noise's zeros off round numbers.
inline constexpr std::array<double, 3> gradient_noise_shift{0.37, 0.61, 0.19};

inline double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/// The gradient at the lattice corner (x, y, z), where `line` is `hash(seed, y, z)`.
inline const std::array<float, 3>& lattice_gradient(std::uint64_t line, std::int64_t x) {
  static constexpr std::array<std::array<float, 3>, 12> gradients{{{1, 1, 0},
                                                                   {-1, 1, 0},
                                                                   {1, -1, 0},
                                                                   {-1, -1, 0},
                                                                   {1, 0, 1},
                                                                   {-1, 0, 1},
                                                                   {1, 0, -1},
                                                                   {-1, 0, -1},
                                                                   {0, 1, 1},
                                                                   {0, -1, 1},
                                                                   {0, 1, -1},
                                                                   {0, -1, -1}}};
  return gradients[(hash(line, static_cast<std::uint64_t>(x)) >> 32U) * 12 >> 32U];
}

}  // namespace underfoot
