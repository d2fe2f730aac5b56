#pragma once

#include <vector>

#include "terrain/drainage.hpp"
#include "terrain/water.hpp"

namespace underfoot {

/// The ground and its water while they are being worked out.
struct Waters {
  static constexpr std::uint32_t dry = 0;
  static constexpr std::uint32_t sea = 1;
  static constexpr std::uint32_t first_lake = 2;

  Grid<float> ground_m;
  Vec2 origin_m{0};
  Vec2 spacing_m{1};
  Drainage drainage;
  /// For each sample, the still water over it.
  std::vector<std::uint32_t> bodies;
  /// Not a number where it is dry.
  Grid<float> levels_m;

  [[nodiscard]] Vec2 place_of(std::uint32_t cell) const {
    return origin_m + Vec2(cell % ground_m.columns, cell / ground_m.columns) * spacing_m;
  }
  /// The level of the highest lake that touches the sample. Nothing is carved below it, so no lake is drained.
  [[nodiscard]] float rim_m(std::uint32_t cell) const;
};

/// Fills in `bodies` and `levels_m` for the sea and the lakes.
std::vector<Lake> fill_still_water(Waters& waters, const WaterSettings& settings);

/// Carves their beds and adds their levels.
std::vector<River> run_rivers(Waters& waters, const WaterSettings& settings);

/// From each sample to the nearest that has a level. Past any range's end if none has.
Grid<float> distances_to_water(const Grid<float>& levels_m, const Vec2& spacing_m);

}  // namespace underfoot
