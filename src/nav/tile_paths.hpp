#pragma once

#include "nav/pathfinder.hpp"
#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

/// One agent's tiles, as questions see them. The ends of a path may be in the air, up to the agent's height, and one
/// that is too near a wall is moved out.
struct TilePaths {
  TileGrid grid;
  AgentProfile agent;
  /// Null where there is none. A tile must stay as it is while a question is being answered.
  std::function<const NavTile*(const Cell&)> tile_at;
  ShutGates shut{};

  struct Place {
    const NavTile* tile = nullptr;
    Cell cell;
    NavPoint spot;
  };
  /// Where an agent put at `point` stands, at most `fall_m` below it.
  [[nodiscard]] std::optional<Place> stand(const Vec3& point, double fall_m) const;

  /// Close to the shortest way, as seen from above.
  [[nodiscard]] Path find(const Vec3& from, const Vec3& to) const;
  /// The same, but it gives up on a way that is over `detour_m` longer than the straight line. If it finds none, the
  /// points lead as near to the end as it came.
  [[nodiscard]] Path approach(const Vec3& from, const Vec3& to, double detour_m) const;
};

}  // namespace underfoot
