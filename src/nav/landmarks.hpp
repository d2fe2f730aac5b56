#pragma once

#include <queue>

#include "nav/corner_graph.hpp"

namespace underfoot {

/// Of corners by their distance, nearest first.
using CornerQueue =
    std::priority_queue<std::pair<float, std::uint32_t>, std::vector<std::pair<float, std::uint32_t>>, std::greater<>>;

/// Lower bounds on distances through a graph, from each corner's distances to and from a few far ones (Goldberg and
/// Harrelson, 2005). They know of teleporters, and shutting a gate cannot make them too high.
class Landmarks {
 public:
  /// Distances from each landmark, and then negated distances to each. Along an edge none rises by more than its
  /// length.
  using Bearings = std::array<float, 16>;

  Landmarks(CornerGraph& graph, const NavMesh& mesh);

  /// The bearings of a goal that no corner leads to.
  static Bearings nowhere();
  /// Lets `corner` lead to the goal, which is `distance` further.
  void lead(Bearings& goal, std::uint32_t corner, float distance) const {
    for (std::size_t index = 0; index < goal.size(); ++index)
      goal[index] = std::min(goal[index], bearings_[corner][index] + distance);
  }
  [[nodiscard]] float at_least(std::uint32_t corner, const Bearings& goal) const {
    // Four lanes, which the compiler keeps in one register.
    std::array<float, 4> most{};
    for (std::size_t first = 0; first < goal.size(); first += most.size()) {
      for (std::size_t lane = 0; lane < most.size(); ++lane)
        most[lane] = std::max(most[lane], goal[first + lane] - bearings_[corner][first + lane]);
    }
    return std::ranges::max(most);
  }

 private:
  std::vector<Bearings> bearings_;
};

}  // namespace underfoot
