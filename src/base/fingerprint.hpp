#pragma once

#include <bit>
#include <string_view>

#include "base/hash.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// A hash of numbers and texts in order, the same on every platform. It finds accidents, not forgeries.
class Fingerprint {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  void add_one(std::string_view text) { value_ = hash_text(value_, text); }
  void add_one(const Range& range) { add(range.low, range.high); }
  /// Both zeros count as one, and so does everything that is not a number.
  void add_one(double number) {
    value_ = hash(value_, std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number + 0.0));
  }

  std::uint64_t value_ = 0;
};

}  // namespace underfoot
