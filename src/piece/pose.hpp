#pragma once

#include <array>

#include "underfoot/piece/piece.hpp"

namespace underfoot {

inline constexpr int pose_count = 5;

/// A piece resting on one of its faces, at scale 1.
struct Pose {
  /// From the piece's own space to one whose origin is the middle of the pose's foot.
  Transform transform;
  /// Holds the footprint and every solid.
  double radius_m = 0;
  /// Holds what meets the ground, such as a tree's trunk.
  double foot_radius_m = 0;
  /// How far it reaches below and above its foot.
  Range extent_m{0, 0};
};

/// Pose 0 is as built. Poses 1 and 2 are rolled by +90° and -90° about X, and 3 and 4 about Z.
std::array<Pose, pose_count> poses_of(const Piece& piece);

}  // namespace underfoot
