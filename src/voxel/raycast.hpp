#pragma once

#include <optional>

#include "voxel/volume.hpp"

namespace underfoot {

struct VoxelHit {
  glm::ivec3 at{0};
  Vec3 point{0};
  /// Zero for a ray that begins inside.
  Vec3 normal{0};
  /// The voxel that the ray came through last, which shares a side with `at`. `at` itself for a ray that begins in it.
  glm::ivec3 before{0};
};

enum class RayTarget : std::uint8_t {
  /// What collides, by its true shape.
  solids,
  /// That, and shapes that are only drawn, as for picking grass. Liquid is never hit.
  anything
};

/// The first thing on the way from one point to another. Throws an Error for a point past the world's limit.
std::optional<VoxelHit> raycast(const VoxelVolume& volume, const Vec3& from, const Vec3& to,
                                RayTarget target = RayTarget::solids);

}  // namespace underfoot
