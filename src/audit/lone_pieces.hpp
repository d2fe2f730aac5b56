#pragma once

#include "audit/mark_list.hpp"
#include "audit/player_body.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

/// The bounds of the lone pieces that touch `region`. Such a piece is one convex solid that a rule has scattered on
/// open ground, or far from any on a steep slope. It parts no ground, and the body cannot use it to get anywhere, so it
/// need not be measured. Each region gives the same answer for a piece.
std::vector<Box> lone_pieces_in(const TiledLevel& level, const Rect& region, const PlayerBody& body,
                                const MarkList& marks);

/// Takes the solids that have those bounds out of the scene.
void leave_out(std::span<const Box> pieces, NavScene& scene);

/// Bends a walk over `ground` round those pieces.
void walk_round(std::span<const Box> pieces, const PlayerBody& body, const Heightfield& ground,
                std::vector<Vec3>& walk);

}  // namespace underfoot
