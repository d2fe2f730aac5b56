#pragma once

#include <map>
#include <mutex>

#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

/// Tiles that have been built for questions, kept for later ones. For any thread.
class TileCache {
 public:
  /// It is emptied when it has more than `most_tiles`.
  explicit TileCache(std::size_t most_tiles = std::numeric_limits<std::size_t>::max()) : most_tiles_(most_tiles) {}

  /// Builds the tile if it does not have it. `agent_index` says which of the level's agents that is.
  std::shared_ptr<const NavTile> get(const TiledLevel& level, const Cell& cell, const AgentProfile& agent,
                                     std::size_t agent_index);
  [[nodiscard]] std::size_t size() const;
  /// For the level after a change in those regions.
  [[nodiscard]] std::shared_ptr<TileCache> without(std::span<const Rect> regions) const;

 private:
  struct Entry {
    /// What it was built from.
    Rect region;
    std::shared_ptr<const NavTile> tile;
  };

  std::size_t most_tiles_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::size_t, Cell>, Entry> entries_;
};

struct OnDemand {
  /// Which of the level's agents it is, for the solids that only some do not step onto.
  std::size_t agent_index = 0;
  /// Gives the tiles that are built already, and null for the rest. It may be empty.
  std::function<const NavTile*(const Cell&)> known_at{};
  std::size_t most_tiles = std::numeric_limits<std::size_t>::max();
  std::shared_ptr<TileCache> cache = std::make_shared<TileCache>();
};

/// Builds each tile when a question first needs it, and keeps it. `progress` must outlive the result.
TiledNavMesh tiles_on_demand(const TiledLevel& level, const AgentProfile& agent, Progress& progress,
                             OnDemand settings = {});

/// Builds every tile of the level that `cache` does not have, on `threads` threads.
TiledNavMesh all_tiles(const TiledLevel& level, const AgentProfile& agent, unsigned threads, Progress& progress,
                       const std::shared_ptr<TileCache>& cache = std::make_shared<TileCache>());

}  // namespace underfoot
