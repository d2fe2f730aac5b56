#pragma once

#include <optional>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// Divides a random number from 0 to 1 among takers. They are laid from the two ends in turn, so that changing one of
/// two takers' shares leaves the other's rolls alone. Shares that add up to more than 1 are scaled down.
class Shares {
 public:
  Shares() = default;
  explicit Shares(std::span<const double> shares) {
    double total = 0;
    for (const double share : shares) total += share;
    for (const double share : shares) {
      const double width = share / std::max(total, 1.0);
      if (taken_.size() % 2 == 0) {
        taken_.push_back({untaken_.low, untaken_.low + width});
        untaken_.low += width;
      } else {
        taken_.push_back({untaken_.high - width, untaken_.high});
        untaken_.high -= width;
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> taker_of(double roll) const {
    for (std::size_t taker = 0; taker < taken_.size(); ++taker) {
      if (roll >= taken_[taker].low && roll < taken_[taker].high) return taker;
    }
    return std::nullopt;
  }

  /// No roll strictly inside it has a taker.
  [[nodiscard]] const Range& untaken() const { return untaken_; }

 private:
  std::vector<Range> taken_;
  Range untaken_{0, 1};
};

}  // namespace underfoot
