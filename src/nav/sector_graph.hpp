#pragma once

#include <ranges>

#include "base/lists.hpp"
#include "nav/sector.hpp"

namespace underfoot {

/// All of a level's sectors, joined into one graph over their waypoints. For any thread.
class SectorGraph {
 public:
  /// A waypoint's number, and what it costs between there and one end of a path.
  using Ends = std::vector<std::pair<std::uint32_t, float>>;

  /// A way of a sector, and the waypoint that it leads to.
  struct Arc {
    std::uint32_t to = 0;
    float cost = 0;
    std::uint32_t way = 0;
  };

  /// Working memory, for one thread.
  struct Scratch {
    struct Label {
      std::uint32_t search = 0;
      float cost = 0;
      std::uint32_t before = no_poly;
      bool is_settled = false;
    };
    std::vector<Label> labels;
    std::uint32_t search = 0;
    std::vector<std::pair<float, std::uint32_t>> queue;
    /// By component.
    std::vector<bool> is_reached;
    std::vector<std::uint32_t> waiting;
  };

  /// `sectors` has one for each of `cells`.
  SectorGraph(const CellBlock& cells, std::vector<std::shared_ptr<const Sector>> sectors);

  [[nodiscard]] const CellBlock& cells() const { return cells_; }
  /// The numbers of a sector's waypoints.
  [[nodiscard]] auto waypoints_in(const Cell& cell) const {
    return std::views::iota(firsts_[cells_.index_of(cell)], firsts_[cells_.index_of(cell) + 1]);
  }
  [[nodiscard]] const Sector& sector_of(std::uint32_t number) const { return *sectors_[owners_[number]]; }
  [[nodiscard]] const Sector::Waypoint& waypoint(std::uint32_t number) const {
    return sector_of(number).waypoints[number - firsts_[owners_[number]]];
  }
  /// The cheapest between two waypoints that a route has one after the other.
  [[nodiscard]] const Arc& arc_between(std::uint32_t from, std::uint32_t to) const;

  /// Finds all that the starts lead to, for `is_reached`.
  void flood(const Ends& starts, Scratch& scratch) const;
  [[nodiscard]] bool is_reached(std::uint32_t number, const Scratch& scratch) const {
    return scratch.is_reached[components_[number]];
  }

  /// Fills `route` with the waypoints from a start to an end, and gives its cost, which is infinite if there is none.
  /// The ends are all in one sector.
  double find(const Ends& starts, const Ends& ends, Scratch& scratch, std::vector<std::uint32_t>& route) const;

 private:
  /// The costs from a few landmarks round the level's edge, or infinity. Their differences bound the
  /// cost between two waypoints (Goldberg and Harrelson, 2005).
  using Bearings = std::array<float, 8>;

  [[nodiscard]] std::uint32_t number_of(const Sector::Waypoint& exit) const;
  void find_bearings();
  /// Calls `settle` with each waypoint, its cost, and that with its `estimate`, the least first, while it returns true.
  void spread(const Ends& starts, Scratch& scratch, const auto& estimate, const auto& settle) const;

  CellBlock cells_;
  std::vector<std::shared_ptr<const Sector>> sectors_;
  /// By sector, the number of its first waypoint.
  std::vector<std::uint32_t> firsts_;
  // By waypoint.
  std::vector<std::uint32_t> owners_;
  std::vector<Bearings> bearings_;
  Lists<Arc> arcs_;
  /// Waypoints that lead to each other share one.
  std::vector<std::uint32_t> components_;
  Lists<std::uint32_t> next_components_;
  std::uint32_t component_count_ = 0;
};

}  // namespace underfoot
