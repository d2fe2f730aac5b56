#pragma once

#include "audit/drawn_mesh.hpp"
#include "geometry/bounds_tree.hpp"
#include "nav/tile_builder.hpp"

namespace underfoot {

/// The level faces of some meshes, in one region.
class DrawnFloors {
 public:
  /// The meshes must outlive it.
  DrawnFloors(std::span<const DrawnMesh* const> meshes, const Rect& region);

  /// The mesh that goes on past the fall's brink, level with it, for all of the body's width. Null if none does.
  [[nodiscard]] const DrawnMesh* past(const Fall& fall) const;

 private:
  std::vector<std::pair<const DrawnMesh*, Face>> floors_;
  BoxTree tree_;
};

}  // namespace underfoot
