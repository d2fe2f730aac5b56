#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// The most pads in a world.
inline constexpr double pad_limit = 1024;
/// Of a world file, and again of those that play adds.
inline constexpr double layer_limit = 4096;
/// The most points in one layer.
inline constexpr double layer_limit_points = 10'000;

class Heightfield;
struct Strokes;

/// A level rectangle of ground, for something to be built on or in.
struct Pad {
  /// Its middle.
  Vec2 at{0};
  /// Along x and along z.
  Vec2 size_m{8};
  /// The height that it is levelled to.
  double height_m = 0;
  /// Over this distance outside it, the ground goes back to what it was.
  double blend_m = 8;

  bool operator==(const Pad&) const = default;
};

/// A point of a layer's line or outline.
struct LayerPoint {
  /// On the ground plane.
  Vec2 at{0};
  /// Without one it follows the ground.
  std::optional<double> height_m{};

  bool operator==(const LayerPoint&) const = default;
};

/// Something that lies over the ground, and changes its shape, its water or what grows on it. Each kind uses only some
/// of the members: docs/layers.md has them under the same names.
struct Layer {
  /// What it does to the ground.
  enum class Kind : std::uint8_t { stamp, flatten, road, trail, river, lake, hole, sculpt, paint };
  /// How a stamp meets the ground. `raise` and `lower` keep the higher and the lower of the two.
  enum class Mode : std::uint8_t { add, set, raise, lower };
  /// Of a stamp that has no picture.
  enum class Shape : std::uint8_t { hill, peak, plateau, crater };

  Kind kind = Kind::stamp;  ///< What it does to the ground.
  /// A game finds and removes it by this.
  std::string name{};
  /// False leaves it out.
  bool enabled = true;
  /// Over this distance the ground goes back to what it was. Without one it suits the kind and the height of the bank.
  std::optional<double> blend_m{};
  /// The biome that it gives its ground. It may be empty.
  std::string biome{};
  /// The rule's pieces keep off it. Without a value, they keep off roads and trails.
  std::optional<bool> clears{};

  /// A line or an outline. A trail has two: its ends.
  std::vector<LayerPoint> points{};
  /// Of a flattened area, or of a lake's surface.
  std::optional<double> level_m{};
  /// Of a road, a trail or a river, from side to side.
  double width_m = 4;
  /// The steepest that a road or a trail climbs.
  double slope_max_deg = 12;
  /// Of a river or a lake.
  double depth_m = 1;

  /// A stamp's middle, or how far strokes have been moved.
  Vec2 at{0};
  /// How a stamp is turned.
  double yaw_deg = 0;
  /// Of a stamp, along x and along z.
  Vec2 size_m{32};
  /// The heights of a stamp's 0 and 1, in either order.
  Range height_m{0, 10};
  Mode mode = Mode::add;      ///< How a stamp meets the ground.
  Shape shape = Shape::hill;  ///< Of a stamp that has no picture.
  /// Classes and spawners that grow only where a paint layer gives them a density.
  std::vector<std::string> only{};

  /// The picture's or the strokes' file, and what has been read from it. A picture's values run from 0 to 1.
  std::string file{};
  /// Of a stamp. It may be null.
  std::shared_ptr<const Heightfield> picture{};
  /// Of a sculpt or a paint layer.
  std::shared_ptr<const Strokes> strokes{};

  bool operator==(const Layer&) const = default;
};

/// Throws an Error, at a key under `place`, for a value out of range.
void validate(const Pad& pad, const std::string& place);
void validate(const Layer& layer, const std::string& place);  ///< The same for a layer.

}  // namespace underfoot
