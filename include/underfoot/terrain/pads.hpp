#pragma once

#include "underfoot/terrain/ground.hpp"

namespace underfoot {

inline constexpr double pad_limit = 1024;

/// A level rectangle of ground, for something to be built on or in.
struct Pad {
  /// Its middle.
  Vec2 at{0};
  Vec2 size_m{8};
  double height_m = 0;
  /// Over this distance outside it, the ground goes back to what it was.
  double blend_m = 8;

  bool operator==(const Pad&) const = default;
};

/// Holds every sample that the pad changes.
Rect bounds_of(const Pad& pad);

/// Lays the pads in order. The ground must be a heightfield, and its water stays where it was. Throws an Error, at the
/// world file's key, for a value out of range.
Ground with_pads(const Ground& ground, std::span<const Pad> pads);

}  // namespace underfoot
