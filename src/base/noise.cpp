#include "base/noise.hpp"

#include <array>

#include "base/hash.hpp"

namespace underfoot {
namespace {

double corner(std::uint64_t bits, double x, double y) {
  // None lies along an axis, which would show the grid.
  static constexpr std::array<std::array<double, 2>, 8> gradients{
      {{1.3, 0.55}, {0.55, 1.3}, {-0.55, 1.3}, {-1.3, 0.55}, {-1.3, -0.55}, {-0.55, -1.3}, {0.55, -1.3}, {1.3, -0.55}}};
  const auto& gradient = gradients[bits >> 61U];
  return gradient[0] * x + gradient[1] * y;
}

/// `bits_at` gives the random bits of a lattice corner.
template <typename BitsAt>
double octave(const Vec2& point, const BitsAt& bits_at) {
  const std::int64_t column = floor_to_int(point.x);
  const std::int64_t row = floor_to_int(point.y);
  const double x = point.x - static_cast<double>(column);
  const double y = point.y - static_cast<double>(row);
  const Range near{corner(bits_at(column, row), x, y), corner(bits_at(column + 1, row), x - 1, y)};
  const Range far{corner(bits_at(column, row + 1), x, y - 1), corner(bits_at(column + 1, row + 1), x - 1, y - 1)};
  return Range{near.at(fade(x)), far.at(fade(x))}.at(fade(y));
}

}  // namespace

double noise(std::uint64_t seed, Vec2 point, int octaves) {
  double sum = 0;
  double strength = 0.5;
  for (int index = 0; index < octaves; ++index) {
    // The shift keeps the octaves' zeros apart, and off the origin.
    point += Vec2{0.37, 0.61};
    const std::uint64_t own_seed = hash(seed, index);
    sum += strength * octave(point, [&](std::int64_t column, std::int64_t row) { return hash(own_seed, column, row); });
    point *= 2;
    strength *= 0.5;
  }
  return std::clamp(0.5 + sum, 0.0, 1.0);
}

double tiling_noise(std::uint64_t seed, const Vec2& point, int features) {
  const auto wrapped = [&](std::int64_t index) { return index < features ? index : index - features; };
  return octave(point * static_cast<double>(features),
                [&](std::int64_t column, std::int64_t row) { return hash(seed, wrapped(column), wrapped(row)); });
}

double gradient_noise(std::uint64_t seed, const Vec3& point) {
  const Vec3 shifted = point + Vec3(gradient_noise_shift[0], gradient_noise_shift[1], gradient_noise_shift[2]);
  double sum = 0;
  for (int index = 0; index < 8; ++index) {
    const glm::i64vec3 at(floor_to_int(shifted.x) + index % 2, floor_to_int(shifted.y) + index / 2 % 2,
                          floor_to_int(shifted.z) + index / 4);
    const Vec3 way = shifted - Vec3(at);
    const std::array<float, 3>& gradient = lattice_gradient(hash(seed, at.y, at.z), at.x);
    sum += glm::dot(way, Vec3(gradient[0], gradient[1], gradient[2])) * fade(1 - std::abs(way.x)) *
           fade(1 - std::abs(way.y)) * fade(1 - std::abs(way.z));
  }
  return sum;
}

}  // namespace underfoot
