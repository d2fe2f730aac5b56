#include "nav/tiles_on_demand.hpp"

#include "nav/tile_builder.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {

std::shared_ptr<const NavTile> TileCache::get(const TiledLevel& level, const Cell& cell, const AgentProfile& agent,
                                              std::size_t agent_index) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = entries_.find({agent_index, cell}); known != entries_.end()) return known->second.tile;
  }
  TileInput input = TileInput::of(level, cell, {agent});
  input.agent_index = agent_index;
  const Rect region = input.region;
  const bool is_whole = input.contents.is_whole;
  Progress unwatched;
  auto tile = std::make_shared<const NavTile>(std::move(fit_all(std::move(input), unwatched)[0]));
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= most_tiles_) entries_.clear();
  if (is_whole) entries_[{agent_index, cell}] = {region, tile};
  return tile;
}

std::size_t TileCache::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

std::shared_ptr<TileCache> TileCache::without(std::span<const Rect> regions) const {
  auto next = std::make_shared<TileCache>(most_tiles_);
  const std::scoped_lock lock(mutex_);
  for (const auto& entry : entries_) {
    if (std::ranges::none_of(regions, [&](const Rect& region) { return region.touches(entry.second.region); }))
      next->entries_.insert(next->entries_.end(), entry);
  }
  return next;
}

TiledNavMesh tiles_on_demand(const TiledLevel& level, const AgentProfile& agent, Progress& progress,
                             OnDemand settings) {
  const auto tiles = std::make_shared<std::map<Cell, std::shared_ptr<const NavTile>>>();
  const auto tile_at = [=, &progress, settings = std::move(settings)](const Cell& cell) -> const NavTile* {
    if (const NavTile* known = settings.known_at ? settings.known_at(cell) : nullptr) return known;
    if (const auto built = tiles->find(cell); built != tiles->end()) return built->second.get();
    if (!level.grid.bounds(cell).touches(level.bounds) || tiles->size() >= settings.most_tiles) return nullptr;
    progress.throw_if_cancelled();
    return tiles->emplace(cell, settings.cache->get(level, cell, agent, settings.agent_index)).first->second.get();
  };
  return {level, agent, tile_at};
}

TiledNavMesh all_tiles(const TiledLevel& level, const AgentProfile& agent, unsigned threads, Progress& progress,
                       const std::shared_ptr<TileCache>& cache) {
  const CellBlock cells = level.grid.covering(level.bounds);
  const auto tiles = std::make_shared<std::vector<std::shared_ptr<const NavTile>>>(cells.count());
  progress.begin("tiles", cells.count());
  parallel_for(cells.count(), threads, [&](std::size_t index) {
    (*tiles)[index] = cache->get(level, cells[index], agent, 0);
    progress.step();
  });
  TiledNavMesh mesh(level, agent, [tiles, cells](const Cell& cell) {
    return cells.contains(cell) ? (*tiles)[cells.index_of(cell)].get() : nullptr;
  });
  mesh.built = level.bounds;
  return mesh;
}

}  // namespace underfoot
