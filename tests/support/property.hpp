#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <string>

#include "base/hash.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot::test {

/// The same numbers from the same seed, on any platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return hash(seed_, rolls_++); }
  double between(double low, double high) { return Range{low, high}.at(unit(bits())); }
  int below(int count) { return static_cast<int>(bits() % count); }
  bool chance(double share) { return unit(bits()) < share; }
  Vec2 within(const Rect& rect) {
    const double x = between(rect.min.x, rect.max.x);
    return {x, between(rect.min.y, rect.max.y)};
  }

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

/// Checks a property on `cases` cases, the same in every run. Set UNDERFOOT_EFFORT to multiply them.
void for_all(int cases, const std::function<void(Random&)>& property);

/// The same for a property that draws on RapidCheck's generators and asserts with RC_ASSERT, so that a failure shrinks.
void check_property(int cases, const std::function<void()>& property);

/// The message of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

}  // namespace underfoot::test
