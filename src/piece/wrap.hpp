#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "underfoot/geometry/model.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

/// What solids a wrapped piece gets.
enum class Fit : std::uint8_t {
  none,
  /// Convex hulls that follow the mesh.
  hulls,
  /// One cylinder round an upright trunk, or a chain of them along one that leans or bows. The piece stays upright.
  trunk,
};

struct WrapSettings {
  std::string id;
  std::string class_name = "rock";
  double scale = 1;
  /// How many levels to make, if the model has fewer.
  std::size_t levels = 2;
  Fit fit = Fit::hulls;
  /// By height.
  bool sways = false;
};

struct WrappedPiece {
  Piece piece;
  /// One for each of the piece's levels, named as its node.
  std::vector<Model> levels;
};

/// Solids for a mesh that stands on y = 0.
std::vector<CollisionShape> fit_solids(const Mesh& shape, Fit fit);

/// Makes a piece of any model: stands it on its origin, measures it, fits solids and makes levels.
/// Throws an Error if it has no triangles or is past the size limit.
WrappedPiece wrap(const std::vector<ModelNode>& nodes, const WrapSettings& settings);

}  // namespace underfoot
