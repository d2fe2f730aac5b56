#pragma once

#include <map>
#include <mutex>

#include "nav/tile_paths.hpp"

namespace underfoot {

/// Keeps a level's navigation round some viewers. One thread changes it, while any may take its `paths`.
class TileStream {
 public:
  /// The tiles stay until `advance` finds that they would now be different.
  void set_level(TiledLevel level, std::vector<AgentProfile> agents);

  /// Builds at most `limit` tiles, nearest first, and drops those that are far away. Returns whether all within
  /// `within_m` of a viewer are now current. Adds the new tiles' warnings to `warnings`. A tile that cannot be built is
  /// a warning and a hole.
  bool advance(std::span<const Vec2> viewers, double within_m, std::size_t limit, Progress& progress,
               Warnings& warnings);

  /// The tiles as they are now, which it keeps however the stream goes on. Nothing if there is no such agent.
  [[nodiscard]] std::optional<TilePaths> paths(std::size_t agent) const;
  /// Visits one agent's tiles.
  void for_each_tile(std::size_t agent, const std::function<void(const Cell&, const NavTile&)>& visit) const;
  [[nodiscard]] std::size_t tiles_built() const { return built_; }

 private:
  struct Entry {
    std::uint64_t fingerprint = 0;
    /// One for each agent.
    std::shared_ptr<const std::vector<NavTile>> tiles;
  };
  struct Snapshot {
    TileGrid grid;
    std::vector<AgentProfile> agents;
    std::map<Cell, Entry> entries;
  };

  /// Whether the tile had to be built.
  bool update(const Cell& cell, Progress& progress, Warnings& warnings);
  void publish();
  [[nodiscard]] std::shared_ptr<const Snapshot> published() const;

  TiledLevel level_;
  Snapshot current_;
  /// The tiles that have been held against the level since it was set.
  std::set<Cell> checked_;
  std::atomic<std::size_t> built_ = 0;
  mutable std::mutex mutex_;
  std::shared_ptr<const Snapshot> published_ = std::make_shared<Snapshot>();
};

/// Builds each tile when a question first needs it, and keeps it. For one thread. `progress` must outlive the result.
TilePaths paths_on_demand(TiledLevel level, const AgentProfile& agent, Progress& progress);

}  // namespace underfoot
