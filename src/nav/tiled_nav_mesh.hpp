#pragma once

#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

class ModifiedTiles;
class PathIndex;
class QueryPool;
class SectorGraph;

/// One agent's navigation at one moment. It never changes, so any number of threads may each ask a NavQuery about it.
struct TiledNavMesh {
  /// `own_tile_at` gives null where no tile is built, and the same tile for a cell each time.
  TiledNavMesh(const TiledLevel& level, AgentProfile own_agent, std::function<const NavTile*(const Cell&)> own_tile_at);

  TileGrid grid;
  Rect bounds;
  std::shared_ptr<const std::vector<LinkSpan>> links;
  AgentProfile agent;
  std::function<const NavTile*(const Cell&)> tile_at;
  /// Holds all its tiles. Nothing if they are built as they are asked for, which is for one thread at a time.
  std::optional<Rect> built;
  /// Holds the cost of every polygon.
  Range costs{1, 1};
  /// Says whether no wall is between two points. It is empty if that is not known.
  std::function<bool(const Vec3&, const Vec3&)> is_clear;
  /// An end of a path that is at one of these falls any distance.
  std::vector<Vec3> starts;

  /// Of the tiles as they were built, or null.
  std::shared_ptr<const PathIndex> index;
  /// Of the whole level as it is with no modifiers, or null.
  std::shared_ptr<const SectorGraph> sectors;
  /// The obstacles, areas and platforms that `tile_at` has added to those, or null.
  std::shared_ptr<const ModifiedTiles> modified;
  /// Working memory, which later meshes of the same level should share.
  std::shared_ptr<QueryPool> pool;

  /// Where an agent put at `point` stands, at most `fall_m` below it.
  [[nodiscard]] std::optional<NavPlace> stand(const Vec3& point, double fall_m, const ShutGates& shut = {}) const;
  /// The spot with its tile, if one has a polygon of that number which holds it.
  [[nodiscard]] std::optional<NavPlace> same_place(const NavPoint& spot) const;
  [[nodiscard]] bool is_in_level(const Cell& cell) const { return !grid.bounds(cell).clipped(bounds).empty(); }
  [[nodiscard]] bool is_unbuilt_at(const Vec3& point) const;
  /// No teleporter ends nearer to the point than this.
  [[nodiscard]] double least_after_teleporter_m(const Vec3& point) const;
  /// Those that are built, row by row. The mesh must know where that is.
  [[nodiscard]] std::vector<const NavTile*> tiles() const;
};

/// A level that was measured whole, cut into tiles. `costs` count in place of those of the mesh's agent.
TiledNavMesh in_tiles(const std::shared_ptr<const Navigation>& navigation, NavMesh mesh,
                      const decltype(AgentProfile::costs)& costs = {});

}  // namespace underfoot
