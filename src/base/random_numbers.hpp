#pragma once

#include "base/hash.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// One number after another, the same for the same seed. C++ leaves open the order in which a function's arguments are
/// worked out, so draw at most one in each call.
class RandomNumbers {
 public:
  explicit RandomNumbers(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return hash(seed_, count_++); }
  double between(double low, double high) { return Range{low, high}.at(unit(bits())); }
  /// From 0 to 1.
  float share() { return static_cast<float>(unit(bits())); }
  Vec2 in_square() { return {between(0, 1), between(0, 1)}; }
  /// Each from -1 to 1.
  Vec3 in_cube() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
  /// Of unit length.
  Vec2 heading() {
    const SinCos turn = sin_cos_deg(between(0, 360));
    return {turn.cos, turn.sin};
  }

 private:
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

}  // namespace underfoot
