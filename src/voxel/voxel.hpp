#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_int3.hpp>
#include <string>
#include <vector>

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// What fills a voxel outside its shape.
enum class Background : std::uint8_t { air, liquid, solid };
/// Unturned, slabs lie on the floor, the slant rises toward +z, and the corners toward +x and +z.
enum class VoxelShape : std::uint8_t { full, half, quarter, slant, outer, inner };

inline constexpr std::array<const char*, 3> background_names{"air", "liquid", "solid"};
inline constexpr std::array<const char*, 6> voxel_shape_names{"full", "half", "quarter", "slant", "outer", "inner"};
inline constexpr int voxel_rotation_count = 24;
inline constexpr int voxel_material_limit = 2047;

/// The first word of a voxel, unpacked.
struct VoxelFields {
  Background background = Background::air;
  /// With neither, the shape is unused.
  bool collides = true;
  bool is_drawn = true;
  VoxelShape shape = VoxelShape::full;
  int collision_rotation = 0;
  int visual_rotation = 0;
  int material = 0;
};

/// A cubic metre. All zeros is empty air.
struct Voxel {
  /// From the lowest bit up: background 3, foreground 3 (collides, is drawn, reserved), shape 5, collision rotation 5,
  /// visual rotation 5 and material 11.
  std::uint32_t word = 0;
  /// The game's own.
  std::uint32_t data = 0;

  /// Throws an Error, at the voxel file's key, for a value that does not exist.
  static Voxel of(const VoxelFields& fields, std::uint32_t data = 0);

  [[nodiscard]] VoxelFields fields() const {
    return {static_cast<Background>(word & 7U),
            (word & 8U) != 0,
            (word & 16U) != 0,
            static_cast<VoxelShape>(word >> 6U & 31U),
            static_cast<int>(word >> 11U & 31U),
            static_cast<int>(word >> 16U & 31U),
            static_cast<int>(word >> 21U)};
  }
  bool operator==(const Voxel&) const = default;
};

/// Turns about the voxel's middle: `rotation % 4` quarter turns counter-clockwise from above, and then a tip that
/// points the shape's top at +y, -y, +z, -z, +x or -x, by `rotation / 4`.
Mat3 voxel_rotation(int rotation);

/// What collides, in a voxel at the origin. The pieces do not overlap.
std::vector<Polytope> solids_of(const Voxel& voxel);

}  // namespace underfoot
