#pragma once

#include <functional>

#include "support/property.hpp"
#include "voxel/materials.hpp"
#include "voxel/volume.hpp"

namespace underfoot::test {

/// `stone` is 1, `clay` 2, the liquid `water` 3, and `tree`, which has a mesh, 2047.
VoxelMaterials few_materials();

/// Of stone, turned alike for looks and collision.
Voxel stone(VoxelShape shape = VoxelShape::full, int rotation = 0);

/// A box of voxels round a corner where eight chunks meet.
struct Pile {
  VoxelVolume volume;
  glm::ivec3 low{0};
  glm::ivec3 high{0};

  void for_each(const std::function<void(const glm::ivec3&, const Voxel&)>& visit) const;
  [[nodiscard]] Vec3 random_point(Random& random) const;
};

/// Runs, slopes and single voxels of every shape, rotation, background and flag, in stone and clay.
Pile random_pile(Random& random);

enum class Aspect : std::uint8_t { collision, looks };

/// By the shapes' own formulas.
bool is_inside(const VoxelVolume& volume, const Vec3& point, Aspect aspect);
double volume_of(const Voxel& voxel, Aspect aspect);

}  // namespace underfoot::test
