#pragma once

#include <ostream>

#include "nav/path.hpp"
#include "nav/tiled_level.hpp"
#include "support/property.hpp"

// Walls on flat ground, for paths.
namespace underfoot {

std::ostream& operator<<(std::ostream& out, const Path& path);

namespace test {

Polytope block(const Vec3& size, const Vec3& foot, double yaw_deg = 0);
void add_pen(NavScene& scene, const Vec3& middle, double side_m);
TiledLevel on_flat_ground(const NavScene& scene, const Rect& bounds, double tile_m);

/// Walls, doors and teleporters in a pen of 40 m. On a grid, many corners are in line with each other and with tiles.
NavScene random_yard(Random& random);

double plan_length(const Path& path);

}  // namespace test
}  // namespace underfoot
