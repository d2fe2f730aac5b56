#pragma once

#include "terrain/layers/strokes.hpp"
#include "underfoot/terrain/ground.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// A brush is at most this many cells of its strokes across.
inline constexpr double brush_limit_cells = 512;

struct TerrainBrush {
  /// The first seven sculpt, and the next two paint. `erase` takes strokes away from either kind of layer.
  enum class Tool : std::uint8_t { raise, lower, smooth, flatten, slope, noise, erode, biome, density, erase };

  Tool tool = Tool::raise;
  /// Its diameter.
  double size_m = 16;
  /// From 0 to 1.
  double strength = 0.5;
  /// The share of its radius over which it fades.
  double falloff = 0.7;
  /// Values from 0 to 1 that it is multiplied by, or null.
  std::shared_ptr<const Heightfield> picture{};
  double yaw_deg = 0;
  /// `flatten` works towards the height of `from`, and `slope` towards the ramp between the two.
  Vec3 from{0};
  Vec3 to{0};
  /// A biome, a class or a spawner. With none, `erase` takes all.
  std::string target{};
  double density = 1;
};

/// No strokes yet, on the samples of that ground.
Strokes strokes_for(const Ground& ground);

/// The layer's strokes after one dab at `at`. `ground` has a layer of that name, and those under it are what it
/// sculpts. Throws an Error for a bad value, or past a limit.
Strokes dab(const Layer& layer, const Ground& ground, const TerrainBrush& brush, const Vec2& at);

}  // namespace underfoot
