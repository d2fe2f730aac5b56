#include "underfoot/base/noise.hpp"

#include <array>

#include "underfoot/base/hash.hpp"

namespace underfoot {
namespace {

double corner(std::uint64_t bits, double x, double y) {
  // None lies along an axis, which would show the grid.
  static constexpr std::array<std::array<double, 2>, 8> gradients{
      {{1.3, 0.55}, {0.55, 1.3}, {-0.55, 1.3}, {-1.3, 0.55}, {-1.3, -0.55}, {-0.55, -1.3}, {0.55, -1.3}, {1.3, -0.55}}};
  const auto& gradient = gradients[bits >> 61U];
  return gradient[0] * x + gradient[1] * y;
}

double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

double octave(std::uint64_t seed, const Vec2& point) {
  const std::int64_t column = floor_to_int(point.x);
  const std::int64_t row = floor_to_int(point.y);
  const double x = point.x - static_cast<double>(column);
  const double y = point.y - static_cast<double>(row);
  const Range near{corner(hash(seed, column, row), x, y), corner(hash(seed, column + 1, row), x - 1, y)};
  const Range far{corner(hash(seed, column, row + 1), x, y - 1), corner(hash(seed, column + 1, row + 1), x - 1, y - 1)};
  return Range{near.at(fade(x)), far.at(fade(x))}.at(fade(y));
}

}  // namespace

double noise(std::uint64_t seed, Vec2 point, int octaves) {
  double sum = 0;
  double strength = 0.5;
  for (int index = 0; index < octaves; ++index) {
    // The shift keeps the octaves' zeros apart, and off the origin.
    point += Vec2{0.37, 0.61};
    sum += strength * octave(hash(seed, index), point);
    point *= 2;
    strength *= 0.5;
  }
  return std::clamp(0.5 + sum, 0.0, 1.0);
}

}  // namespace underfoot
