#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

struct WaterSettings {
  /// Lower ground that is open to the map's edge is sea.
  std::optional<double> sea_level_m;
  /// A basin that is smaller or shallower stays dry. Without an area, that of 20 samples.
  std::optional<double> lake_area_m2;
  double lake_depth_m = 0.25;
  /// A river begins where this much ground drains through one point. Without it, a 150th of the map.
  std::optional<double> river_catchment_m2;
  /// At its source.
  double river_width_m = 2;

  bool operator==(const WaterSettings&) const = default;
};

struct Lake {
  double level_m = 0;
  double area_m2 = 0;
  /// The lowest point of its bed.
  Vec3 deepest{0};
};

struct River {
  enum class End : std::uint8_t { lake, river, sea, edge, dry };

  /// On the water's surface, source first. Each is over a sample, and the next is one triangle's edge away.
  std::vector<Vec3> points;
  /// At each point.
  std::vector<double> widths_m;
  End end = End::edge;
};

struct Water {
  /// The surface, on the ground's own samples. It runs one sample into each shore, and has holes beyond.
  Heightfield levels;
  /// From each sample to the nearest that is under water.
  Heightfield distances;
  std::optional<double> sea_level_m;
  std::vector<Lake> lakes;
  std::vector<River> rivers;
};

struct WateredGround {
  /// With the rivers' beds carved.
  Heightfield ground;
  Water water;
};

/// Finds the sea, the lakes and the rivers. Throws an Error, at the world file's key, for a value out of range.
WateredGround add_water(const Heightfield& ground, const WaterSettings& settings, Progress& progress);

/// Sets a point's depth and its distance to water, from the water's `level_m` there and a function that gives the
/// distance between samples.
template <typename Distance>
void add_water_to(GroundPoint& ground, double level_m, const Distance& distance_m) {
  // On a dry shore the two surfaces are one, but for rounding.
  const double depth_m = level_m - ground.height;
  ground.water_depth_m = depth_m > 1e-6 ? depth_m : 0;
  ground.water_distance_m = depth_m > 1e-6 ? 0 : std::max<double>(distance_m(), 1e-3);
}

/// Gives each dry sample beside water that water's level, or its own height if that is lower. The surface then meets
/// the ground within every triangle of the shore, and never hangs in the air.
Grid<float> run_ashore(const Grid<float>& levels, const Grid<float>& ground);

/// At each sample, and 0 where it is dry.
Grid<float> water_depths(const Heightfield& ground, const Heightfield& levels);

}  // namespace underfoot
