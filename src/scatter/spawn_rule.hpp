#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/error.hpp"

namespace underfoot {

struct Rule;

/// A spawner, checked and laid out for fast placement.
struct RuleSpawner {
  /// `biome/name`
  std::string name;
  std::uint64_t seed = 0;
  std::uint8_t biome = 0;
  /// It has one try in each square of this side.
  double spacing_m = 0;
  /// Those that it can choose, and the sum of their weights up to each.
  std::vector<std::uint32_t> pieces;
  std::vector<double> weights_so_far;
  int block = 0;
  Range count;
  Range radius_m;
  double min_distance_m = 0;
  std::optional<Range> scale;
  Range height_m;
  Range squared_gradient;
  std::optional<Range> water_depth_m;
  /// Holds every depth that one of its pieces may stand in.
  Range any_water_depth_m{infinity, -infinity};
  /// Its name in lower case if a layer paints its density, and else empty.
  std::string painted{};
};

/// Spawners that take their turns together.
struct SpawnLayer {
  std::vector<std::uint32_t> spawners;
  /// No member stands further from its try.
  double radius_m = 0;
  /// No member's fields, outline or gap reach further from it.
  double reach_m = 0;
  /// The side of a plot: tries in two plots that do not touch cannot affect each other.
  double plot_m = 0;
};

struct SpawnRule {
  std::vector<RuleSpawner> spawners;
  /// In turn: those with solids or a `block` of 2 or more, those with 1, and those that take nothing from any other.
  std::array<SpawnLayer, 3> layers;

  /// A change to the ground or a solid has no effect on spawns further away than this.
  [[nodiscard]] double influence_m() const;
};

/// Checks the settings' spawners against the kit and the biomes, and notes in each class how it is spawned.
void prepare_spawners(Rule& rule, Warnings& warnings);

}  // namespace underfoot
