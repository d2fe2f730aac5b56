#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

namespace underfoot {

/// A point on the ground plane. Its `y` is the world's z.
using Vec2 = glm::dvec2;
/// A point or a direction, in metres. Y is up.
using Vec3 = glm::dvec3;
/// A rotation and a scale. Its columns are the axes.
using Mat3 = glm::dmat3;

/// The open end of a range.
inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// Stands for a height where there is no ground.
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// No coordinate is further than this from the origin.
inline constexpr double world_limit_m = 1e7;

/// The point on the ground plane under `point`.
inline Vec2 flatten(const Vec3& point) { return {point.x, point.z}; }
/// Cheaper than the length, for comparing distances.
inline double length_squared(const Vec2& v) { return v.x * v.x + v.y * v.y; }

/// Both ends belong to the range.
struct Range {
  /// With `-infinity` there is no least value.
  double low = -infinity;
  /// With `infinity` there is no greatest value.
  double high = infinity;

  /// False for a value that is not a number.
  [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
  /// `low` for a share of 0, and `high` for 1.
  [[nodiscard]] double at(double share) const { return low + (high - low) * share; }

  bool operator==(const Range&) const = default;
};

/// A rectangle on the ground plane, empty as it comes.
struct Rect {
  /// The corner with the least x and z.
  Vec2 min{infinity};
  /// The corner with the greatest x and z.
  Vec2 max{-infinity};

  /// The square that extends `reach` each way from `centre`.
  static Rect around(const Vec2& centre, double reach) { return {centre - reach, centre + reach}; }
  /// As far as any world can reach.
  static Rect everywhere() { return around({0, 0}, world_limit_m); }

  /// Holds its low edges and not its high ones, so rectangles that tile the plane share no point.
  [[nodiscard]] bool contains(const Vec2& p) const {
    return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y;
  }
  /// Whether they overlap or share an edge.
  [[nodiscard]] bool touches(const Rect& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  /// Whether it has no area.
  [[nodiscard]] bool empty() const { return !(min.x < max.x && min.y < max.y); }
  /// Its length along x and along z.
  [[nodiscard]] Vec2 size() const { return max - min; }
  /// Its middle.
  [[nodiscard]] Vec2 centre() const { return (min + max) * 0.5; }
  /// With `margin` more on each side.
  [[nodiscard]] Rect grown(double margin) const { return {min - margin, max + margin}; }
  /// What both cover.
  [[nodiscard]] Rect clipped(const Rect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
  /// 0 for a point inside.
  [[nodiscard]] double distance_to(const Vec2& p) const { return glm::length(p - glm::clamp(p, min, max)); }
  /// Grows it to hold `other`.
  void include(const Rect& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
  /// Grows it to reach `p`.
  void include(const Vec2& p) { include(Rect{p, p}); }

  bool operator==(const Rect&) const = default;
};

/// An axis-aligned box, empty as it comes.
struct Box {
  /// The corner with the least coordinates.
  Vec3 min{infinity};
  /// The corner with the greatest coordinates.
  Vec3 max{-infinity};

  /// Its length along each axis.
  [[nodiscard]] Vec3 size() const { return max - min; }
  /// Its middle.
  [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5; }
  /// A box round one point is not empty.
  [[nodiscard]] bool is_empty() const { return !(min.x <= max.x); }
  /// With `margin` more on each side.
  [[nodiscard]] Box grown(double margin) const { return {min - margin, max + margin}; }
  /// Whether they overlap or meet.
  [[nodiscard]] bool touches(const Box& other) const {
    return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
  }
  /// Grows it to hold `other`.
  void include(const Box& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
  /// Grows it to hold `p`.
  void include(const Vec3& p) { include(Box{p, p}); }

  bool operator==(const Box&) const = default;
};

/// The points whose dot product with the unit `normal` is `offset`.
struct Plane {
  /// It has a length of 1.
  Vec3 normal{0, 1, 0};
  /// The distance from the origin, along the normal.
  double offset = 0;

  /// `normal` must have a length of 1.
  static Plane through(const Vec3& point, const Vec3& normal) { return {normal, glm::dot(point, normal)}; }

  /// Positive on the normal's side.
  [[nodiscard]] double distance_to(const Vec3& point) const { return glm::dot(point, normal) - offset; }
  /// The same plane, facing the other way.
  [[nodiscard]] Plane flipped() const { return {-normal, -offset}; }

  bool operator==(const Plane&) const = default;
};

/// Turns and scales a point, then moves it, as Godot's `Transform3D` does.
struct Transform {
  /// The rotation and the scale.
  Mat3 basis{1.0};
  /// Where the point (0, 0, 0) goes.
  Vec3 origin{0.0};

  /// Where `point` goes.
  Vec3 operator*(const Vec3& point) const { return basis * point + origin; }
  /// Applies `inner` first.
  Transform operator*(const Transform& inner) const { return {basis * inner.basis, *this * inner.origin}; }

  bool operator==(const Transform&) const = default;
};

/// `value` must fit the result.
inline std::int64_t floor_to_int(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - static_cast<std::int64_t>(value < static_cast<double>(whole));
}

/// The whole number of 1 / `steps` nearest to `value`.
inline double round_to(double value, double steps) {
  return static_cast<double>(floor_to_int(value * steps + 0.5)) / steps;
}

// The functions below stand in for libm's, whose last bits differ between platforms.

/// The sine and the cosine of one angle.
struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at multiples of 90°.
SinCos sin_cos_deg(double degrees);
/// The natural logarithm of a positive, normal number, within 1e-9.
inline double natural_log(double value) {
  // Split off the power of two that leaves a mantissa between √½ and √2, then sum the series of artanh.
  const auto bits = std::bit_cast<std::int64_t>(value);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const auto mantissa = std::bit_cast<double>(bits - (exponent << 52));
  const double s = (mantissa - 1) / (mantissa + 1);
  const double ss = s * s;
  const double series = 2 + ss * (2.0 / 3 + ss * (2.0 / 5 + ss * (2.0 / 7 + ss * (2.0 / 9))));
  return static_cast<double>(exponent) * std::numbers::ln2 + s * series;
}
/// The squared rise per metre of a slope of 0° to 90°, which is what slopes are compared by.
double squared_gradient(double slope_deg);
/// Turns about Z, then X, then Y, as Godot's `rotation_degrees` does.
Mat3 rotation_deg(const Vec3& degrees);

}  // namespace underfoot
