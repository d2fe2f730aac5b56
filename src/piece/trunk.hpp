#pragma once

#include "underfoot/geometry/mesh.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

/// Manifests are written to a tenth of a millimetre.
inline double tidy(double metres) { return round_to(metres, 1e4); }
inline Vec3 tidy(const Vec3& point) { return {tidy(point.x), tidy(point.y), tidy(point.z)}; }

/// Where a tree's trunk meets the ground.
Vec2 trunk_foot(const Mesh& tree);

/// For a tree that stands on y = 0: one cylinder as tall as the tree, or a chain of them if the trunk leans or bows.
std::vector<CollisionShape> trunk_solids(const Mesh& tree);

}  // namespace underfoot
