#pragma once

#include <cstdint>
#include <string_view>

// Every random number in a world is one of these hashes, so changing any of them changes every saved game's world.
namespace underfoot {

/// Folds `value` into `seed` with the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t hash(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t bits = seed + (value + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hash(std::uint64_t seed, std::int64_t column, std::int64_t row) {
  return hash(hash(seed, static_cast<std::uint64_t>(row)), static_cast<std::uint64_t>(column));
}

constexpr std::uint64_t hash_text(std::uint64_t seed, std::string_view text) {
  seed = hash(seed, text.size());
  for (const char letter : text) seed = hash(seed, static_cast<unsigned char>(letter));
  return seed;
}

/// Spreads a hash evenly between 0 and 1, reaching neither.
constexpr double unit(std::uint64_t bits) {
  return (static_cast<double>(static_cast<std::int64_t>(bits >> 12U)) + 0.5) * 0x1p-52;
}

}  // namespace underfoot
