#pragma once

#include <map>

#include "audit/survey.hpp"

namespace underfoot {

/// Joins one walk's tiles into one graph. It holds the polygons of only two rows, so a level of any size fits.
class Stitcher {
 public:
  /// `shut` must outlive it.
  Stitcher(const TileGrid& grid, const CellBlock& cells, const ShutGates& shut)
      : grid_(grid), cells_(cells), shut_(&shut), firsts_(cells.count()) {}

  /// Tiles come row by row.
  void add(const Cell& cell, const std::shared_ptr<const Survey>& survey);

  /// Once all are added: the tiles that a long leap ends in, and that had gone by then.
  [[nodiscard]] std::vector<Cell> missed() const;
  /// Ends the leaps that wait for a tile.
  void land(const Cell& cell, const Survey& survey);

  [[nodiscard]] ZoneGraph take_graph() { return std::move(graph_); }
  /// The number that the first zone of a tile has in the graph.
  [[nodiscard]] std::uint32_t first_of(const Cell& cell) const { return firsts_[cells_.index_of(cell)]; }

 private:
  void join(const Cell& cell, const Survey& survey);

  TileGrid grid_;
  CellBlock cells_;
  const ShutGates* shut_;
  std::vector<std::uint32_t> firsts_;
  std::map<Cell, std::shared_ptr<const Survey>> held_;
  std::map<Cell, std::vector<Leap>> waiting_;
  ZoneGraph graph_;
};

}  // namespace underfoot
