#pragma once

#include <mutex>

#include "nav/connectivity.hpp"
#include "nav/cost_search.hpp"
#include "nav/path_index.hpp"
#include "nav/rough_search.hpp"
#include "nav/sector_graph.hpp"
#include "nav/window_search.hpp"

namespace underfoot {

/// All the working memory of one NavQuery, with what it has learnt of the mesh that it last served.
struct QueryMemory {
  std::weak_ptr<const TiledNavMesh> mesh;
  TileGraph graph;
  WindowSearch windows;
  CostSearch costs;
  Connectivity connectivity;
  PathIndex::Scratch index;
  RoughSearch rough;
  SectorGraph::Scratch sectors;
  Corridor corridor;
  Funnel funnel;
  std::vector<Border> borders;
  std::vector<std::pair<double, NavPlace>> candidates;
  /// The polygons of a flood, and a bit for each polygon of the graph, which is clear between floods.
  std::vector<std::uint32_t> flooded;
  std::vector<bool> is_flooded;
};

/// The memory of queries that have ended, for the next ones. For any thread.
class QueryPool {
 public:
  /// One that last served `mesh`, if there is one.
  std::unique_ptr<QueryMemory> take(const std::shared_ptr<const TiledNavMesh>& mesh) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<QueryMemory>();
    const auto known = std::ranges::find(idle_, mesh, [](const auto& memory) { return memory->mesh.lock(); });
    std::iter_swap(known != idle_.end() ? known : idle_.begin(), idle_.end() - 1);
    std::unique_ptr<QueryMemory> memory = std::move(idle_.back());
    idle_.pop_back();
    return memory;
  }

  void give_back(std::unique_ptr<QueryMemory> memory) {
    const std::scoped_lock lock(mutex_);
    if (idle_.size() < most_idle) idle_.push_back(std::move(memory));
  }

 private:
  static constexpr std::size_t most_idle = 8;

  std::mutex mutex_;
  std::vector<std::unique_ptr<QueryMemory>> idle_;
};

}  // namespace underfoot
