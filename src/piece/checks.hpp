#pragma once

#include <span>

#include "piece/record.hpp"
#include "underfoot/geometry/model.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

/// A solid whose top is between these heights over the ground is neither a step nor a wall.
inline constexpr Range ambiguous_rise_m{0.45, 0.65};

/// Holds a manifest against its levels: the checks from `triangles` on, of `check_names`.
std::vector<Step> check_piece(const Piece& piece, std::span<const Model> levels, const KitRules& rules);

/// What two shapes' outlines share of what either covers, from 0 to 1: the mean of views from five sides and above.
double outline_overlap(const Mesh& first, const Mesh& second);

/// How far solids and a mesh part, as shares of their surfaces.
struct SolidsFit {
  double tolerance_m = 0;
  /// Of the mesh: further than the tolerance outside every solid.
  double uncovered = 0;
  /// Of the solids: further than the tolerance outside the mesh.
  double stray = 0;
  /// A solid that is wholly stray, if there is one.
  std::optional<std::size_t> adrift;
  /// Where each is worst, if its share is not 0.
  Vec3 furthest_uncovered{0};
  Vec3 furthest_stray{0};
};

/// Takes a thousand points or so of each. What is below `ground_y` is not counted.
SolidsFit measure_fit(const Mesh& shape, std::span<const Polytope> solids, double ground_y);
SolidsFit measure_fit(const Mesh& shape, std::span<const Mesh> solids, double ground_y, double tolerance_m);

/// Only the trunk of such a piece is meant to be solid.
bool has_a_crown(const Piece& piece);

}  // namespace underfoot
