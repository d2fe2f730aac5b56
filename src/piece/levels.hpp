#pragma once

#include <vector>

#include "underfoot/geometry/model.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

/// A model for each of the piece's levels: its node with that node's children, less any that are levels themselves.
/// Throws an Error at the manifest's key if a node is missing or has no triangles.
std::vector<Model> select_levels(const Piece& piece, const std::vector<ModelNode>& nodes);

/// The levels that a model's author made, as nodes whose names end in `LOD0`, `LOD1`..., nearest first. Other nodes
/// belong to every level, except those named as never drawn, for Godot (`-colonly`, `-noimp`...) or Unreal (`UCX_`...).
std::vector<Model> authored_levels(const std::vector<ModelNode>& nodes);

}  // namespace underfoot
