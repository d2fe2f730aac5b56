#include "nav/sector_cache.hpp"

namespace underfoot {
namespace {

constexpr std::int64_t strip_sectors = 8;

}  // namespace

std::uint64_t SectorCache::touch(std::span<const Rect> regions, const TiledLevel& level, const AgentProfile& agent) {
  const std::scoped_lock lock(mutex_);
  const std::array links{std::exchange(links_, level.links), level.links};
  const bool has_same_links = *links[0] == *links[1];
  if (regions.empty() && has_same_links) return revision_;
  ++revision_;
  graph_.reset();
  if (entries_.empty()) return revision_;
  // A sector reads the blocks whose links reach it, and a tile reads as far as its own links and walls reach.
  const double reach_m = 3 * ledge_link_reach_m(agent) + 2 * stand_reach_m(agent) +
                         Crossings::block_tiles * std::max(level.grid.size.x, level.grid.size.y);
  std::vector<Rect> near;
  for (const Rect& region : regions) near.push_back(region.grown(reach_m));
  for (const auto& spans : links) {
    for (const LinkSpan& link : *spans) {
      Rect both = link.from;
      both.include(link.to);
      const auto touches = [&](const Rect& region) {
        const Rect grown = region.grown(reach_m);
        return link.is_teleporter ? grown.touches(link.from) || grown.touches(link.to) : grown.touches(both);
      };
      if (!has_same_links || std::ranges::any_of(regions, touches))
        near.insert(near.end(), {link.from.grown(reach_m), link.to.grown(reach_m)});
    }
  }
  for (auto& [cell, entry] : entries_) {
    const Rect bounds = bounds_of_sector(level.grid, cell);
    if (std::ranges::any_of(near, [&](const Rect& region) { return region.touches(bounds); }))
      entry = {nullptr, revision_, entry.is_taken};
  }
  return revision_;
}

std::vector<Cell> SectorCache::take(const CellBlock& cells, std::uint64_t revision) {
  const std::scoped_lock lock(mutex_);
  std::vector<Cell> taken;
  // An entry that is new knows of no earlier change.
  if (revision != revision_) return taken;
  for (std::int64_t first = 0; first < cells.columns && taken.empty(); first += strip_sectors) {
    for (std::int64_t row = 0; row < cells.rows && taken.empty(); ++row) {
      for (std::int64_t column = first; column < std::min(first + strip_sectors, cells.columns); ++column) {
        const Cell cell{cells.first.column + column, cells.first.row + row};
        Entry& entry = entries_[cell];
        if (!entry.sector && !std::exchange(entry.is_taken, true)) taken.push_back(cell);
      }
    }
  }
  return taken;
}

void SectorCache::put(const Cell& cell, std::shared_ptr<const Sector> sector, std::uint64_t revision) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[cell];
  entry.is_taken = false;
  if (entry.touched_at <= revision) entry.sector = std::move(sector);
}

double SectorCache::advance(TiledNavMesh mesh, std::uint64_t revision) {
  const CellBlock cells = sectors_covering(mesh.grid, mesh.bounds);
  require_at_most("", static_cast<double>(cells.columns) * static_cast<double>(cells.rows), most_sectors,
                  "squares of 64 m to prepare paths in", "leave it unprepared");
  const std::vector<Cell> taken = take(cells, revision);
  SectorBuilder builder(std::move(mesh));
  for (auto cell = taken.begin(); cell != taken.end(); ++cell) {
    try {
      put(*cell, std::make_shared<const Sector>(builder.build(*cell)), revision);
    } catch (...) {
      for (; cell != taken.end(); ++cell) put(*cell, nullptr, revision);
      throw;
    }
  }
  std::vector<std::shared_ptr<const Sector>> sectors;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [cell, entry] : entries_) {
      if (entry.sector && cells.contains(cell)) sectors.push_back(entry.sector);
    }
    if (revision == revision_ && graph_) return 1;
    if (sectors.size() < cells.count() || revision != revision_)
      return static_cast<double>(sectors.size()) / static_cast<double>(cells.count() + 1);
    for (std::size_t index = 0; index < cells.count(); ++index) sectors[index] = entries_[cells[index]].sector;
  }
  auto graph = std::make_shared<const SectorGraph>(cells, std::move(sectors));
  const std::scoped_lock lock(mutex_);
  if (revision != revision_) return 1 - 1 / static_cast<double>(cells.count() + 1);
  graph_ = std::move(graph);
  return 1;
}

std::shared_ptr<const SectorGraph> SectorCache::graph_at(std::uint64_t revision) const {
  const std::scoped_lock lock(mutex_);
  return revision == revision_ ? graph_ : nullptr;
}

}  // namespace underfoot
