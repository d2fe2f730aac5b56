#pragma once

#include "island/island.hpp"
#include "support/property.hpp"

namespace underfoot::test {

Island island_of(const Whitebox& whitebox, unsigned threads = 1, const Island* earlier = nullptr);
Whitebox shared_whitebox(const std::string& name);
/// With no rounding, blur or noise.
Whitebox bare_whitebox(std::vector<Shape> shapes, double voxel_m = 0.25);

/// Of any kind and operation, turned, mirrored and stretched, and perhaps with children.
Shape random_shape(Random& random, int depth = 0);
/// A few metres across, with a box at the origin last so that something is left.
Whitebox random_whitebox(Random& random);

/// What is wrong, or "" if each edge has one triangle on either side and each vertex has one fan and its own position.
std::string manifold_fault(const Mesh& mesh);

/// The heights at which an upright line crosses a mesh, highest first, each with the y of the normal there.
std::vector<std::pair<double, double>> crossings_of(const Mesh& mesh, const Vec2& at);

}  // namespace underfoot::test
