#pragma once

#include <cstdint>
#include <optional>

#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

/// Generated ground, and ground with water, has at most this many samples.
inline constexpr double terrain_limit_samples = 8193.0 * 8193;

/// What to make. The sea's level is 0.
struct LandSettings {
  /// An island has sea all round. A land runs off the map, with a coast on one side.
  enum class Form : std::uint8_t { island, land };

  Form form = Form::island;
  Vec2 origin_m{0};
  Vec2 size_m{1024};
  /// Between samples.
  double spacing_m = 1;
  /// Of the highest point. Without it, 0.3 times the size of a hill.
  std::optional<double> height_m;
  /// From one hill to the next. Without it, a quarter of the shorter side, up to 400 m.
  std::optional<double> hill_size_m;
  // The rest are from 0 to 1.
  /// About how much of the map is under the sea. Without it, 0.55 for an island and 0.15 for a land.
  std::optional<double> sea;
  /// About how much of the land is high and broken.
  double high_ground = 0.35;
  /// How much of the high ground breaks into cliffs.
  double cliffs = 0.5;
  /// How deep the valleys are cut.
  double erosion = 0.5;
  /// How many of the valleys have a basin.
  double lakes = 0.5;

  bool operator==(const LandSettings&) const = default;
};

/// Throws an Error, at the world file's key, for a value out of range.
Heightfield generate_land(const LandSettings& settings, std::uint64_t seed, unsigned threads, Progress& progress);

}  // namespace underfoot
