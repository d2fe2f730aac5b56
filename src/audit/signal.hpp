#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace underfoot {

/// Something that has happened in a level and stays so, such as that a key is held. They are numbered from 0.
using Signal = std::uint32_t;

/// Keeps `needs` in rising order, with each signal once.
inline void add_need(std::vector<Signal>& needs, Signal signal) {
  if (std::ranges::count(needs, signal) > 0) return;
  needs.push_back(signal);
  std::ranges::sort(needs);
}

inline void add_needs(std::vector<Signal>& needs, std::span<const Signal> others) {
  for (const Signal signal : others) add_need(needs, signal);
}

}  // namespace underfoot
