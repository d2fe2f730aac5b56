#pragma once

#include <optional>

#include "island/island.hpp"

namespace underfoot {

/// A part of an island that gets one hull.
struct Lump {
  /// Its share of the island's surface.
  Mesh surface;
  /// Points of the rock behind that, which make the hull solid and not a shell.
  std::vector<Vec3> core;
  /// How far apart those points are.
  double spacing_m = 0;
};

/// Gives each triangle of `shape`, the island's mesh or a coarser one, to the nearest whitebox shape that adds ground.
/// Only the `limit` largest shapes take part.
std::vector<Lump> lumps_by_shape(const Island& island, const Mesh& shape, std::size_t limit);

/// What lies on the side that `plane` faces, and slightly past it.
Lump cut(const Lump& lump, const Plane& plane, const Island& island);

/// Up to `count` planes along the broadest parts of the surface that the hull passes in front of, such as a tunnel's
/// walls.
std::vector<Plane> hollow_planes(const Lump& lump, const Mesh& hull, double tolerance_m, int count);

/// Nothing if it has no surface.
std::optional<Mesh> hull_of(const Lump& lump, double pitch_m);

}  // namespace underfoot
