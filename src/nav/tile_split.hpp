#pragma once

#include <map>

#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

using TilesByCell = std::map<Cell, NavTile>;

/// Deals out polygons that each lie in one cell, by their middles. Portals between cells become exits. With `only`,
/// the other cells' tiles are left out. The tiles have the ground and the gates of `whole`.
TilesByCell split_by_cell(NavTile whole, const std::function<Cell(const Vec2&)>& cell_of,
                          const std::optional<Cell>& only = std::nullopt);

/// Cuts the polygons along the grid first.
TilesByCell cut_into_tiles(NavTile whole, const TileGrid& grid);

}  // namespace underfoot
