#pragma once

#include "nav/nav_query.hpp"
#include "nav/rough_search.hpp"
#include "nav/sector_graph.hpp"

namespace underfoot {

/// Finds one path over a mesh's sectors. Only the tiles near its two ends are read, and those round a stretch that a
/// shut gate or an obstacle is in the way of.
class FarSearch {
 public:
  /// The query's mesh must have sectors.
  explicit FarSearch(NavQuery& query);

  /// `end` is where the agent stands at `to`, if anywhere. Nothing if a search of the tiles must decide.
  std::optional<Path> find(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to);

 private:
  /// The waypoints that are joined to the place within its sector. Nothing if a tile there is not built.
  std::optional<SectorGraph::Ends> ends_at(const NavPlace& place, RoughSearch::Direction direction);
  /// Of all that the latest flood reaches. Nothing if a tile that is needed is not built.
  std::optional<NavPlace> nearest_reached(const NavPlace& start, const Vec3& point);
  [[nodiscard]] std::optional<NavPlace> place_of(std::uint32_t waypoint) const;
  /// Follows the route as the mesh now is. It gives up if going round things adds over `spare_m`.
  std::optional<Path> follow(const NavPlace& start, const NavPlace& end, double spare_m);
  /// A short way, as the mesh now is.
  std::optional<Path> walk(const NavPlace& from, const std::optional<NavPlace>& to);

  NavQuery& query_;
  /// Of the mesh as the sectors know it: with no modifiers, and every gate open. It may be the query itself.
  std::optional<NavQuery> own_;
  NavQuery& plain_;
  const SectorGraph& sectors_;
  std::vector<std::uint32_t> route_;
};

}  // namespace underfoot
