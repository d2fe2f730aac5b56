#pragma once

#include <optional>
#include <span>

#include "underfoot/geometry/mesh.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// The convex hull as a closed mesh, or nothing if the points enclose no volume.
/// Its corners move onto a grid, by at most a millionth of its size or a step of single precision.
std::optional<Mesh> convex_hull(std::span<const Vec3> points);
/// Of a closed mesh.
double volume_of(const Mesh& mesh);
Vec3 centre_of_mass(const Mesh& mesh);
/// How far `point` is outside the plane of the hull's face that it is furthest outside of. Negative inside.
double distance_outside(const Mesh& hull, const Vec3& point);
/// The fewest of the hull's corners, and at most `limit`, that leave none further out than `tolerance`.
/// With `haste` it adds that share more corners at a time, which is far quicker and keeps a few more.
Polytope reduce_hull(const Mesh& hull, std::size_t limit, double tolerance, double haste = 0);
/// The hull less each corner that only bends a face by a degree or so, and is within `tolerance` of the hull of the
/// rest. Godot Physics takes any one of such faces for the whole, and lets a box that is over another fall through.
Mesh without_creases(Mesh hull, double tolerance);

}  // namespace underfoot
