// Signed distances from primitives. Every lane does the same IEEE steps, so the bits are the same at any width.
#include "island/primitive.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "island/primitive_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>

#include "island/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {

HWY_INLINE Floats squared(Floats value) { return Mul(value, value); }

/// From a corner, given the distances from its two faces.
HWY_INLINE Floats from_corner(Floats first, Floats second, float rounding) {
  const Floats a = Add(first, all(rounding));
  const Floats b = Add(second, all(rounding));
  const Floats outside = Sqrt(Add(squared(Max(a, all(0))), squared(Max(b, all(0)))));
  return Sub(Add(outside, Min(Max(a, b), all(0))), all(rounding));
}

HWY_INLINE Floats from_box(const Primitive& box, Floats x, Floats y, Floats z) {
  const Floats a = Sub(Abs(x), all(box.half.x - box.rounding));
  const Floats b = Sub(Abs(y), all(box.half.y - box.rounding));
  const Floats c = Sub(Abs(z), all(box.half.z - box.rounding));
  const Floats outside = Sqrt(Add(Add(squared(Max(a, all(0))), squared(Max(b, all(0)))), squared(Max(c, all(0)))));
  return Sub(Add(outside, Min(Max(Max(a, b), c), all(0))), all(box.rounding));
}

/// From the nearest edge, and inside by the even-odd rule. A spun outline's edges along the axis are no surface.
Floats from_outline(const Primitive& polygon, Floats x, Floats y) {
  Floats nearest = all(1e30F);
  Floats sign = all(1);
  glm::vec2 from = polygon.outline.back();
  for (const glm::vec2& to : polygon.outline) {
    const glm::vec2 edge = to - from;
    const Floats across = Sub(x, all(from.x));
    const Floats up = Sub(y, all(from.y));
    if (polygon.kind != Primitive::Kind::spun || from.x != 0 || to.x != 0) {
      const glm::vec2 per_length = edge / std::max(glm::dot(edge, edge), 1e-20F);
      const Floats along = clamped(Add(Mul(across, all(per_length.x)), Mul(up, all(per_length.y))), 0, 1);
      nearest =
          Min(nearest, Add(squared(Sub(across, Mul(along, all(edge.x)))), squared(Sub(up, Mul(along, all(edge.y))))));
    }
    if (edge.y != 0) {
      const auto spans = Xor(Lt(y, all(from.y)), Lt(y, all(to.y)));
      sign = IfThenElse(And(spans, Lt(across, Mul(up, all(edge.x / edge.y)))), Neg(sign), sign);
    }
    from = to;
  }
  return Mul(Sqrt(nearest), sign);
}

HWY_INLINE Floats from_primitive(const Primitive& shape, Floats x, Floats y, Floats z) {
  using Kind = Primitive::Kind;
  if (shape.kind == Kind::box) return from_box(shape, x, y, z);
  if (shape.kind == Kind::extruded)
    return from_corner(from_outline(shape, x, y), Sub(Abs(z), all(shape.half.z)), shape.rounding);
  const Floats level = Add(squared(x), squared(z));
  if (shape.kind == Kind::sphere) return Sub(Sqrt(Add(level, squared(y))), all(shape.half.x));
  if (shape.kind == Kind::spun) return Sub(from_outline(shape, Sqrt(level), y), all(shape.rounding));
  const Floats from_wall = Sub(Sqrt(level), all(shape.half.x));
  if (shape.kind == Kind::torus) return Sub(Sqrt(Add(squared(from_wall), squared(y))), all(shape.half.y));
  return from_corner(from_wall, Sub(Abs(y), all(shape.half.y)), shape.rounding);
}

/// Distances in the primitive's own space, from the points moved by `shift`, times `factor`.
void measure_local(const Primitive& shape, const Points& points, const Vec3& shift, float factor,
                   std::span<float> distances) {
  const glm::vec3 start = shape.to_local * (points.origin + shift - shape.origin);
  const glm::mat3 turn = shape.to_local;
  for (std::size_t at = 0; at < distances.size(); at += width()) {
    const Floats x = load(&points.x[at]);
    const Floats y = load(&points.y[at]);
    const Floats z = load(&points.z[at]);
    const auto local = [&](int axis) HWY_ATTR {
      return Add(Add(Mul(x, all(turn[0][axis])), Mul(y, all(turn[1][axis]))),
                 Add(Mul(z, all(turn[2][axis])), all(start[axis])));
    };
    store(Mul(Sub(from_primitive(shape, local(0), local(1), local(2)), all(shape.swell)), all(factor)), &distances[at]);
  }
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {

HWY_EXPORT(measure_local);

/// Divides each distance by the length of its gradient, which makes it metres to the first order.
void undistort(const Primitive& shape, const Points& points, std::span<float> distances) {
  const double step = glm::length(shape.bounds.size()) / 1000;
  std::array<std::vector<float>, 3> beside;
  for (int axis = 0; axis < 3; ++axis) {
    beside[axis].resize(distances.size());
    HWY_DYNAMIC_DISPATCH(measure_local)(shape, points, Mat3(step)[axis], 1, beside[axis]);
  }
  for (std::size_t at = 0; at < distances.size(); ++at) {
    const double change = glm::length(Vec3(beside[0][at], beside[1][at], beside[2][at]) - double{distances[at]});
    const double distance = distances[at] * std::clamp(step / (change + 1e-30), shape.stretch.low, shape.stretch.high);
    // The estimate falls short past a sharp tip, and the shape must not be felt far outside its bounds.
    const Vec3 point = points.origin + Vec3(points.x[at], points.y[at], points.z[at]);
    const Vec3 outside = glm::max(shape.bounds.min - point, point - shape.bounds.max);
    distances[at] = static_cast<float>(distance > 0 ? std::max({distance, outside.x, outside.y, outside.z}) : distance);
  }
}

}  // namespace

void measure(const Primitive& primitive, const Points& points, std::span<float> distances) {
  HWY_DYNAMIC_DISPATCH(measure_local)(primitive, points, Vec3(0), 1, distances);
  if (primitive.is_distorted()) undistort(primitive, points, distances);
}

void measure_least(const Primitive& primitive, const Points& points, std::span<float> distances) {
  HWY_DYNAMIC_DISPATCH(measure_local)(primitive, points, Vec3(0),
                                      static_cast<float>(std::min(primitive.stretch.low, 1.0)), distances);
}

}  // namespace underfoot
#endif
