#pragma once

#include <map>

#include "nav/tile_graph.hpp"

namespace underfoot {

/// The square of `side` by `side` cells that holds `cell`, in a grid of such squares.
inline Cell square_holding(const Cell& cell, int side) { return Cell::holding(Vec2(cell.column, cell.row), side); }
inline CellBlock cells_in(const Cell& square, int side) {
  return {{square.column * side, square.row * side}, side, side};
}

/// A way out of a block of tiles, over its side or by a link.
struct SideCrossing {
  NavPlace from;
  NavPlace to;
  /// Null for a walk.
  const Link* link = nullptr;
};

/// Chooses a few crossings that stand for all. A block's zones are the sets of its polygons that lead to each other
/// without leaving it, and one crossing is kept from each zone to each zone of another block.
class Crossings {
 public:
  static constexpr int block_tiles = 2;

  /// The graph must outlive it. Its mesh must give every tile of the level.
  explicit Crossings(TileGraph& graph) : graph_(&graph) {}

  /// Those into the tiles that are `wanted`, which must be whole blocks. They depend only on the two blocks.
  std::vector<SideCrossing> from(const Cell& block, const std::function<bool(const Cell&)>& wanted);

 private:
  /// Its polygons' numbers. It finds their zones.
  const std::vector<std::uint32_t>& polygons_in(const Cell& block);
  /// The same for all polygons of a zone, and for no others.
  std::uint32_t zone_of(std::uint32_t number);

  TileGraph* graph_;
  std::map<Cell, std::vector<std::uint32_t>> blocks_;
  std::vector<std::uint32_t> zones_;
  std::uint32_t zone_count_ = 0;
};

}  // namespace underfoot
