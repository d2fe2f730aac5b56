#pragma once

#include <span>

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// Polytopes as a few shapes that each stand in many places.
struct SharedPolytopes {
  /// Each is round the origin.
  std::vector<Polytope> shapes;
  /// Equal for equal shapes, from one call to another too.
  std::vector<std::uint64_t> fingerprints;
  // For each polytope.
  std::vector<std::uint32_t> shape_of;
  std::vector<Vec3> places;
};

/// Two share a shape if one's points are the other's, in order, moved.
SharedPolytopes share_polytopes(std::span<const Polytope> polytopes);

}  // namespace underfoot
