#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/error.hpp"

namespace underfoot {

/// The most spawners in a world.
inline constexpr double spawners_limit = 1024;
/// What `Spawner::block` may be.
inline constexpr Range block_limits{0, 32};

/// Tries to stand a piece, or a cluster of them, at points all over a biome.
struct Spawner {
  /// The name of the biome that it fills.
  std::string biome;
  /// It seeds the random placement and is part of each key. Without one it is the spawner's number in its biome,
  /// from 1.
  std::string name;
  /// A regular expression that is sought in each piece's id.
  std::string pattern;
  /// More pieces, by id.
  std::vector<std::string> entities;
  /// By id, in place of the table's.
  std::map<std::string, double> weights;
  /// Tries in a square metre.
  double density = 0.02;
  /// 1 takes the field of 1 by 1 m under each piece from all other spawns, and each step more takes a ring of fields.
  int block = 0;
  /// Whole numbers.
  Range cluster_count{1, 1};
  /// Without it, 0 for lone pieces and 2 for clusters.
  std::optional<Range> cluster_radius_m;
  /// The least distance between the members of a cluster.
  double cluster_min_distance_m = 0;
  /// In place of each piece's class's.
  std::optional<Range> scale;
  /// The heights of ground that it accepts.
  Range height_m;
  /// The slopes that it accepts.
  Range steepness_deg{0, 90};
  /// In place of each piece's own.
  std::optional<Range> water_depth_m;

  /// For messages: its file, and the place there of each key. "" is the key of the whole spawner.
  std::string file;
  /// See `place_of`.
  std::map<std::string, std::string> places;

  /// `cluster_radius_m`, or its default.
  [[nodiscard]] Range radius_m() const {
    return cluster_radius_m.value_or(cluster_count.high > 1 ? Range{2, 2} : Range{0, 0});
  }
  /// Such as `line 3: density`.
  [[nodiscard]] std::string place_of(const std::string& key) const;

  bool operator==(const Spawner&) const = default;
};

/// Throws an Error, at the spawner's file and place, for a value out of range.
void validate(const Spawner& spawner);

}  // namespace underfoot
