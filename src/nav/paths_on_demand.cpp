#include "nav/paths_on_demand.hpp"

#include <map>

#include "nav/tile_builder.hpp"

namespace underfoot {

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
