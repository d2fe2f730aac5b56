#pragma once

#include "island/island.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// How well hulls stand in for a mesh, on a grid of upright lines about a voxel apart. Ground is walkable up to 46°.
struct HullFit {
  double walkable_m2 = 0;
  /// Walkable ground that the hulls' top is further from than the tolerance, or that has no hull at all.
  double missed_m2 = 0;
  double uncovered_m2 = 0;
  /// Floor that the hulls add away from the mesh.
  double stray_m2 = 0;
  /// Ground under air that the hulls fill away from the mesh, as in a tunnel, and thin walls that they put there.
  double blocked_m2 = 0;
};

/// Fewer triangles over the same vertices.
struct CoarseLod {
  std::vector<std::uint32_t> indices;
  /// About how far its surface has moved.
  double error_m = 0;
};

struct FinishedIsland {
  /// The island's own triangles, as `paint` gives them.
  Mesh mesh;
  /// Each is coarser than the one before.
  std::vector<CoarseLod> levels;
  std::vector<Polytope> hulls;
  HullFit fit;
  double volume_m3 = 0;
  double mass_kg = 0;
  Vec3 centre_of_mass{0};
  /// The linter's, and one if the hulls miss their tolerance.
  Warnings warnings;
};

/// The island's mesh with all that its shaders read. Colours hold the open sky in red, dirt in green, sand in blue and
/// noise in alpha, which stays under 1. UVs are (x, z) and second UVs (z, y), in metres, and tangents follow the first.
Mesh paint(const Island& island, unsigned threads, Progress& progress);

/// A painted mesh for viewers that lack the shaders: its colours are those of rock, dirt and sand.
Mesh in_plain_colors(Mesh painted);

/// Only the mesh as given, with its volume and mass.
FinishedIsland weigh(Mesh mesh, const Whitebox& whitebox);

FinishedIsland finalize(const Island& island, unsigned threads, Progress& progress);

}  // namespace underfoot
