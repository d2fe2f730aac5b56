#pragma once

#include <span>

#include "island/whitebox.hpp"

namespace underfoot {

/// One shape, ready to be measured from. As much of its scale as it can take is in its sizes, so its own space is
/// still in metres.
struct Primitive {
  enum class Kind : std::uint8_t { box, sphere, cylinder, torus, extruded, spun };

  Kind kind = Kind::box;
  /// Half the size along each axis. A torus has its ring's radius in x and its tube's in y.
  glm::vec3 half{0};
  float rounding = 0;
  /// Taken off every distance, so that a voxel on the face between two shapes is inside them.
  float swell = 0;
  std::vector<glm::vec2> outline;

  Vec3 origin{0};
  Mat3 to_local{1};
  /// Bounds on the metres of the whitebox in one of its own space. They are 1 unless it is stretched or sheared.
  Range stretch{1, 1};
  Box bounds;
  bool crisp = false;
  /// Equal only for primitives that give the same distances.
  std::uint64_t print = 0;

  [[nodiscard]] bool is_distorted() const { return stretch.high > stretch.low * 1.002; }
};

/// `shape` is not a group, and `transform` takes it to the whitebox's space.
Primitive make_primitive(const Shape& shape, const Transform& transform, const Whitebox& whitebox, bool crisp);

/// Points near `origin`, by their offsets from it. Their count is a multiple of 8.
struct Points {
  Vec3 origin;
  std::span<const float> x;
  std::span<const float> y;
  std::span<const float> z;
};

/// Signed distances, negative inside. Those from a distorted primitive are right only near its surface.
void measure(const Primitive& primitive, const Points& points, std::span<float> distances);

/// Distances that are no further from zero than `measure`'s, and change by no more than a point moves.
void measure_least(const Primitive& primitive, const Points& points, std::span<float> distances);

}  // namespace underfoot
