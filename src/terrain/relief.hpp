#pragma once

#include "base/noise.hpp"
#include "terrain/land.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/math.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot {

/// Generated ground while it is coarse. Lengths are in hills, the sea is at 0, and the highest ground near 1.
struct Relief {
  Vec2 size{1};
  Grid<float> heights;
  /// From 0 in the lowland to 1 on high ground.
  Grid<float> highness;

  [[nodiscard]] Vec2 cell() const { return size / Vec2(heights.columns - 1, heights.rows - 1); }
  [[nodiscard]] Vec2 point(int column, int row) const { return Vec2(column, row) * cell(); }
};

/// From 0 at `from` to 1 at `to`, level at both.
inline double ease(double from, double to, double value) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// Noise centred on 0 and mostly within ±0.5. It is turned, so that its lattice does not line up with the map.
inline double swell(std::uint64_t seed, const Vec2& point, int octaves) {
  return noise(seed, {0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y}, octaves) - 0.5;
}

/// The coast, the hills and the high ground, on a grid of `samples`.
Relief raise_relief(const LandSettings& settings, const Vec2& size, const glm::ivec2& samples, std::uint64_t seed);

/// Rivers cut down in proportion to their slope and the root of their catchment. `cells` is how far the cut made by
/// one sample's own rain works upstream in all.
void erode(Relief& relief, double cells, int rounds, std::uint64_t seed, Progress& progress);

/// Sinks stretches of the larger valleys, whose side valleys then drown.
void dig_basins(Relief& relief, double plenty, std::uint64_t seed);

}  // namespace underfoot
