#pragma once

#include "nav/tile_graph.hpp"

namespace underfoot {

/// Spreads over a few tiles with one point on each polygon. It is exact about what can be reached, and only rough about
/// the cost. It heeds no gates, and keeps its working memory.
class RoughSearch {
 public:
  enum class Direction : std::uint8_t { forward, backward };

  /// From the places, or back to them, without leaving those tiles. False if it met one that is not built.
  bool spread(TileGraph& graph, std::span<const NavPlace> places, Direction direction, const CellBlock& tiles);

  /// Infinite if it did not come there.
  [[nodiscard]] double cost_at(const NavPlace& place) const;
  [[nodiscard]] std::span<const std::uint32_t> reached() const { return reached_; }

 private:
  struct Label {
    Vec2 at{0};
    double cost = infinity;
  };

  void offer(std::uint32_t node, const Vec2& at, double cost);

  TileGraph* graph_ = nullptr;
  CellBlock tiles_;
  bool meets_unbuilt_ = false;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> reached_;
  std::vector<std::pair<double, std::uint32_t>> queue_;
};

}  // namespace underfoot
