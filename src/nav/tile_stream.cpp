#include "nav/tile_stream.hpp"

#include "nav/tile_builder.hpp"

namespace underfoot {
namespace {

double distance_to_any(const Rect& rect, std::span<const Vec2> viewers) {
  double least = infinity;
  for (const Vec2& viewer : viewers) least = std::min(least, rect.distance_to(viewer));
  return least;
}

}  // namespace

void TileStream::set_level(TiledLevel level, std::vector<AgentProfile> agents) {
  if (level.grid != current_.grid || agents != current_.agents) current_ = {level.grid, std::move(agents)};
  level_ = std::move(level);
  checked_.clear();
}

bool TileStream::advance(std::span<const Vec2> viewers, double within_m, std::size_t limit, Progress& progress,
                         Warnings& warnings) {
  const TileGrid& grid = level_.grid;
  // A viewer that turns back finds its tiles still there.
  const auto is_far = [&](const Cell& cell) {
    return distance_to_any(grid.bounds(cell), viewers) > within_m + 2 * grid.size.x ||
           !grid.bounds(cell).touches(level_.bounds);
  };
  std::erase_if(current_.entries, [&](const auto& entry) { return is_far(entry.first); });
  std::erase_if(checked_, is_far);
  std::set<std::pair<double, Cell>> waiting;
  for (const Vec2& viewer : viewers) {
    const CellBlock cells = grid.covering(Rect::around(viewer, within_m).clipped(level_.bounds));
    for (std::size_t index = 0; index < cells.count(); ++index) {
      const double distance =
          checked_.contains(cells[index]) ? infinity : distance_to_any(grid.bounds(cells[index]), viewers);
      if (distance <= within_m) waiting.emplace(distance, cells[index]);
    }
  }
  for (std::size_t count = 0; count < limit && !waiting.empty(); waiting.erase(waiting.begin())) {
    const Cell cell = waiting.begin()->second;
    try {
      count += update(cell, progress, warnings) ? 1 : 0;
    } catch (const Error& error) {
      current_.entries.erase(cell);
      warnings.push_back(error.fault());
    }
    checked_.insert(cell);
  }
  publish();
  return waiting.empty();
}

bool TileStream::update(const Cell& cell, Progress& progress, Warnings& warnings) {
  TileInput input = TileInput::of(level_, cell, current_.agents);
  const std::uint64_t fingerprint = input.fingerprint();
  if (current_.entries.contains(cell) && current_.entries[cell].fingerprint == fingerprint) return false;
  const TileBuilder builder(std::move(input), 1, progress);
  std::vector<NavTile> tiles;
  for (const AgentProfile& agent : current_.agents) {
    const Warnings& own = tiles.emplace_back(builder.fit(agent)).mesh.warnings;
    warnings.insert(warnings.end(), own.begin(), own.end());
  }
  current_.entries[cell] = {fingerprint, std::make_shared<const std::vector<NavTile>>(std::move(tiles))};
  ++built_;
  return true;
}

void TileStream::publish() {
  auto snapshot = std::make_shared<const Snapshot>(current_);
  const std::scoped_lock lock(mutex_);
  published_.swap(snapshot);
}

std::shared_ptr<const TileStream::Snapshot> TileStream::published() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

std::optional<TilePaths> TileStream::paths(std::size_t agent) const {
  const std::shared_ptr<const Snapshot> snapshot = published();
  if (agent >= snapshot->agents.size()) return std::nullopt;
  return TilePaths{snapshot->grid, snapshot->agents[agent], [snapshot, agent](const Cell& cell) {
                     const auto found = snapshot->entries.find(cell);
                     return found == snapshot->entries.end() ? nullptr : &(*found->second.tiles)[agent];
                   }};
}

void TileStream::for_each_tile(std::size_t agent, const std::function<void(const Cell&, const NavTile&)>& visit) const {
  const std::shared_ptr<const Snapshot> snapshot = published();
  if (agent >= snapshot->agents.size()) return;
  for (const auto& [cell, entry] : snapshot->entries) visit(cell, (*entry.tiles)[agent]);
}

TilePaths paths_on_demand(TiledLevel level, const AgentProfile& agent, Progress& progress) {
  const TileGrid grid = level.grid;
  const auto tiles = std::make_shared<std::map<Cell, NavTile>>();
  return {grid, agent, [level = std::move(level), agent, tiles, &progress](const Cell& cell) -> const NavTile* {
            if (!level.grid.bounds(cell).touches(level.bounds)) return nullptr;
            if (!tiles->contains(cell))
              (*tiles)[cell] = TileBuilder(TileInput::of(level, cell, {agent}), 1, progress).fit(agent);
            return &tiles->at(cell);
          }};
}

}  // namespace underfoot
