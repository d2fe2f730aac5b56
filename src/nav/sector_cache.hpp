#pragma once

#include <mutex>

#include "nav/sector_graph.hpp"

namespace underfoot {

/// One agent's sectors of a level that changes. Each change has a number, its revision, so that work which began before
/// a change is kept unless the change touched it. For any thread.
class SectorCache {
 public:
  /// A level with more is too large to prepare. That is 16 km a side.
  static constexpr std::size_t most_sectors = 66'000;

  /// Forgets the sectors that were made from the regions, or that a link joins to one, and gives the new revision.
  /// `level` is as the change has left it.
  std::uint64_t touch(std::span<const Rect> regions, const TiledLevel& level, const AgentProfile& agent);

  /// Makes the next few sectors that it lacks, and joins them once it has all. `mesh` is the level at that revision.
  /// Gives the share that is done, which is 1 only when there is a graph. Throws an Error for a level that is too
  /// large.
  double advance(TiledNavMesh mesh, std::uint64_t revision);

  /// Null unless it has one of the level as it was at that revision.
  [[nodiscard]] std::shared_ptr<const SectorGraph> graph_at(std::uint64_t revision) const;

 private:
  struct Entry {
    std::shared_ptr<const Sector> sector;
    std::uint64_t touched_at = 0;
    /// A thread is making it.
    bool is_taken = false;
  };

  /// Up to a row of a strip, so that neighbours share their tiles.
  std::vector<Cell> take(const CellBlock& cells, std::uint64_t revision);
  void put(const Cell& cell, std::shared_ptr<const Sector> sector, std::uint64_t revision);

  mutable std::mutex mutex_;
  std::map<Cell, Entry> entries_;
  std::shared_ptr<const std::vector<LinkSpan>> links_ = std::make_shared<const std::vector<LinkSpan>>();
  std::uint64_t revision_ = 0;
  /// Of the latest revision, or null.
  std::shared_ptr<const SectorGraph> graph_;
};

}  // namespace underfoot
