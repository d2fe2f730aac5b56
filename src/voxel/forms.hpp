#pragma once

#include <glm/ext/vector_float3.hpp>

#include "voxel/voxel.hpp"

namespace underfoot {

/// The sides of a voxel are -x, +x, -y, +y, -z and +z, so `side ^ 1` is the opposite one.
inline constexpr int side_count = 6;

inline glm::ivec3 step_to(int side) {
  glm::ivec3 step(0);
  step[side / 2] = side % 2 * 2 - 1;
  return step;
}

/// A convex polygon in a voxel at the origin, counter-clockwise from outside.
struct FormFacet {
  int corner_count = 0;
  std::array<glm::vec3, 6> corners{};
  glm::vec3 normal{0};
  /// To the voxels in which the same facet would continue it. Each leads to a later voxel of a chunk.
  int step_count = 0;
  std::array<glm::ivec3, 2> steps{};
  /// For each corner, the steps that move it when the facet is lengthened, and zero for those that do not.
  std::array<std::array<glm::vec3, 2>, 6> stretches{};
};

struct FormPiece {
  Polytope polytope;
  /// The axes along which it is a prism right through the voxel.
  int step_count = 0;
  std::array<glm::ivec3, 2> steps{};
};

/// A shape in one rotation.
struct Form {
  /// Its faces that are on no side.
  std::vector<FormFacet> inner_facets;
  std::vector<FormPiece> pieces;
};

struct Forms {
  /// These two are also the first two covers.
  static constexpr std::uint8_t empty = 0;
  static constexpr std::uint8_t full = 1;
  static constexpr std::size_t cover_count = 14;
  using Facets = std::array<std::array<std::array<FormFacet, cover_count>, cover_count>, side_count>;

  /// Each is here once, however many rotations give it.
  std::vector<Form> all;
  /// By shape and rotation, as their five bits each allow.
  std::array<std::array<std::uint8_t, 32>, 32> index{};
  /// By side and form, how much of the side is covered: nothing, all, or what lies on one side of a line.
  std::array<std::array<std::uint8_t, 128>, side_count> covers{};
  std::array<Mat3, voxel_rotation_count> turns{};
  /// By side, the voxel's cover and its neighbour's: what shows of the shape, and of liquid round it.
  Facets shown;
  Facets shown_liquid;

  [[nodiscard]] std::uint8_t solid_form(std::uint32_t word) const {
    const VoxelFields fields = Voxel{word}.fields();
    return form_of(fields, fields.collides, fields.collision_rotation);
  }
  [[nodiscard]] std::uint8_t form_of(const VoxelFields& fields, bool is_used, int rotation) const {
    if (fields.background == Background::solid) return full;
    return is_used ? index[static_cast<std::size_t>(fields.shape)][rotation] : empty;
  }
};

const Forms& forms();

}  // namespace underfoot
