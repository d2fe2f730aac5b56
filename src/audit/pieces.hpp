#pragma once

#include <functional>
#include <map>

#include "audit/finding.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

/// What has been found of each Likeness, by its fingerprint. A later audit need not measure those again.
using KnownFits = std::map<std::uint64_t, std::optional<Finding>>;

/// A drawn mesh with the solids that stand for it.
struct Likeness {
  std::string name;
  Mesh drawn;
  std::vector<Mesh> solids;
  /// What is lower is hidden in the ground.
  double ground_y = -infinity;
  /// Only part of it is meant to be solid, as of a tree.
  bool has_crown = false;
};

/// A `collision_mismatch`, in the meshes' space, if over a fiftieth of either is further than the tolerance outside
/// the other. Without a tolerance it is 8% of the mesh's diagonal, within 0.25 to 1 m.
std::optional<Finding> find_mismatch(const Likeness& likeness, std::optional<double> tolerance_m, KnownFits& known);

/// A piece's first level, or nothing if it cannot be read.
using PieceShapes = std::function<std::optional<Mesh>(std::size_t piece)>;

/// The classes that are over budget in `region`, and the pieces there whose solids and looks part. The places are in
/// the scatter's space.
std::vector<Finding> audit_pieces(const Scatter& scatter, const Rect& region, const PieceShapes& shapes,
                                  std::optional<double> tolerance_m, KnownFits& known, Progress& progress);

}  // namespace underfoot
