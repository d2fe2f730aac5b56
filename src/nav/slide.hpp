#pragma once

#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

/// Moves the place by `motion`, as seen from above, and along any wall or brink that it meets. It takes steps but no
/// links, and always ends on a polygon. Returns the direction away from the last wall, or zero if it met none. It needs
/// no working memory, so any thread may call it.
Vec2 slide(const TiledNavMesh& mesh, const ShutGates& shut, NavPlace& place, const Vec2& motion);

}  // namespace underfoot
