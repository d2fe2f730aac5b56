#pragma once

#include <queue>

#include "reference/corner_graph.hpp"

namespace underfoot::test {

/// Of corners by their distance, nearest first.
using CornerQueue =
    std::priority_queue<std::pair<float, std::uint32_t>, std::vector<std::pair<float, std::uint32_t>>, std::greater<>>;

/// The end of a straight walk, or of a link.
struct Waypoint {
  NavPoint spot;
  std::uint32_t link = no_index;
};

/// From start to end.
using Route = std::vector<Waypoint>;

/// Which gates are shut.
struct Shutters {
  std::vector<bool> is_shut;
  std::size_t count = 0;

  [[nodiscard]] bool bar(std::span<const std::uint32_t> gates) const {
    return count > 0 && std::ranges::any_of(gates, [&](std::uint32_t gate) { return is_shut[gate]; });
  }
};

/// Finds shortest routes by A* over the corners. The mesh and the sight must outlive it.
class CornerSearch {
 public:
  CornerSearch(const NavMesh& mesh, const Locator& locator, Sight& sight);

  /// Empty if there is none, or if it would pass a gap too narrow for a corner to stand in.
  Route find(const NavPoint& from, const NavPoint& to, const Shutters& shutters);

 private:
  struct Mark {
    /// The search that the rest is from.
    std::uint64_t search = 0;
    float reached = 0;
    float estimate = 0;
    /// To the end, if that is in sight.
    float left = 0;
    std::uint32_t before = no_index;
    std::uint32_t link = no_index;
  };

  [[nodiscard]] bool is_in_play(std::uint32_t corner, const Shutters& shutters) const {
    return shutters.count > 0 || !graph_.is_of_gate(corner);
  }
  Mark& mark_of(std::uint32_t corner);
  /// Visits the corners in sight of `spot`.
  template <typename Visit>
  void look_from(const NavPoint& spot, const Shutters& shutters, const Visit& visit);

  const NavMesh* mesh_;
  Sight* sight_;
  CornerGraph graph_;
  /// Where teleporters lead, and how far each corner is from the nearest one's entrance in a straight line.
  std::vector<Vec3> exits_;
  std::vector<Vec3> entrances_;
  std::vector<float> to_entrance_;
  std::vector<Mark> marks_;
  std::uint64_t search_ = 0;
};

/// A route through the middles of portals, which is found whenever there is any.
Route route_by_portals(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, const Shutters& shutters);

}  // namespace underfoot::test
