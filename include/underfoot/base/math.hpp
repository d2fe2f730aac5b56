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
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// No coordinate is further than this from the origin.
inline constexpr double world_limit_m = 1e7;

inline Vec2 flatten(const Vec3& point) { return {point.x, point.z}; }
inline double length_squared(const Vec2& v) { return v.x * v.x + v.y * v.y; }

/// Both ends belong to the range.
struct Range {
  double low = -infinity;
  double high = infinity;

  [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
  [[nodiscard]] double at(double share) const { return low + (high - low) * share; }

  bool operator==(const Range&) const = default;
};

/// A rectangle on the ground plane, empty as it comes.
struct Rect {
  Vec2 min{infinity};
  Vec2 max{-infinity};

  static Rect around(const Vec2& centre, double reach) { return {centre - reach, centre + reach}; }
  static Rect everywhere() { return around({0, 0}, world_limit_m); }

  /// Holds its low edges and not its high ones, so rectangles that tile the plane share no point.
  [[nodiscard]] bool contains(const Vec2& p) const {
    return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y;
  }
  [[nodiscard]] bool touches(const Rect& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  [[nodiscard]] bool empty() const { return !(min.x < max.x && min.y < max.y); }
  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 centre() const { return (min + max) * 0.5; }
  [[nodiscard]] Rect grown(double margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] Rect clipped(const Rect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
  [[nodiscard]] double distance_to(const Vec2& p) const { return glm::length(p - glm::clamp(p, min, max)); }
  void include(const Rect& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
  void include(const Vec2& p) { include(Rect{p, p}); }

  bool operator==(const Rect&) const = default;
};

/// An axis-aligned box, empty as it comes.
struct Box {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  [[nodiscard]] Vec3 size() const { return max - min; }
  [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5; }
  [[nodiscard]] bool is_empty() const { return !(min.x <= max.x); }
  [[nodiscard]] Box grown(double margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool touches(const Box& other) const {
    return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
  }
  void include(const Box& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
  void include(const Vec3& p) { include(Box{p, p}); }

  bool operator==(const Box&) const = default;
};

/// The points whose dot product with the unit `normal` is `offset`.
struct Plane {
  Vec3 normal{0, 1, 0};
  double offset = 0;

  static Plane through(const Vec3& point, const Vec3& normal) { return {normal, glm::dot(point, normal)}; }

  /// Positive on the normal's side.
  [[nodiscard]] double distance_to(const Vec3& point) const { return glm::dot(point, normal) - offset; }
  [[nodiscard]] Plane flipped() const { return {-normal, -offset}; }

  bool operator==(const Plane&) const = default;
};

struct Transform {
  Mat3 basis{1.0};
  Vec3 origin{0.0};

  Vec3 operator*(const Vec3& point) const { return basis * point + origin; }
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
