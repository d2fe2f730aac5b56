#pragma once

#include "terrain/layers/strokes.hpp"
#include "terrain/layers/underlay.hpp"

// Fits each kind of layer to the ground beneath it. An Error's place is a key of the layer, or empty.

namespace underfoot {

/// No line or outline is longer than this many of the ground's samples.
inline constexpr double layer_limit_samples = 200'000;
/// A trail's ends are no further apart than this many.
inline constexpr double trail_limit_samples = 8192;

using Laid = std::shared_ptr<LaidLayer>;

Laid lay_pad(const Pad& pad);
Laid lay_stamp(const Layer& layer);
/// A flattened area, a lake or a hole.
Laid lay_area(const Layer& layer, Underlay& ground);
Laid lay_road(const Layer& layer, Underlay& ground);
Laid lay_trail(const Layer& layer, Underlay& ground);
Laid lay_river(const Layer& layer, Underlay& ground);
/// A sculpt or a paint layer.
Laid lay_strokes(const Layer& layer);

/// From a point of the ground to a layer's own space, which is moved by its `at` and turned by its `yaw_deg`.
class LayerSpace {
 public:
  explicit LayerSpace(const Layer& layer) : at_(layer.at), yaw_(sin_cos_deg(layer.yaw_deg)) {}

  [[nodiscard]] Vec2 into(const Vec2& point) const {
    const Vec2 offset = point - at_;
    return {offset.x * yaw_.cos - offset.y * yaw_.sin, offset.x * yaw_.sin + offset.y * yaw_.cos};
  }
  [[nodiscard]] Vec2 out_of(const Vec2& own) const {
    return at_ + Vec2(own.x * yaw_.cos + own.y * yaw_.sin, own.y * yaw_.cos - own.x * yaw_.sin);
  }
  [[nodiscard]] Rect out_of(const Rect& own) const {
    Rect bounds;
    for (const Vec2& corner : {own.min, own.max, {own.min.x, own.max.y}, {own.max.x, own.min.y}})
      bounds.include(out_of(corner));
    return bounds;
  }

 private:
  Vec2 at_;
  SinCos yaw_;
};

/// Where a point of the ground lies among the cells of a layer's strokes.
inline Vec2 cell_position(const Strokes& strokes, const LayerSpace& space, const Vec2& point) {
  return (space.into(point) - strokes.origin_m) / strokes.spacing_m;
}

/// The value of a picture, whose corners are at -1 and 1. It is 0 outside, and where the picture has a hole.
double picture_value(const Heightfield& picture, const Vec2& point);

/// Throws an Error if a line or an outline of that length is past the limit.
void require_short(std::span<const LayerPoint> points, const Heightfield& field);

}  // namespace underfoot
