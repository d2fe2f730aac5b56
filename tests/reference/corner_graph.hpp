#pragma once

#include <map>

#include "base/lists.hpp"
#include "nav/corners.hpp"
#include "nav/locator.hpp"
#include "reference/sight.hpp"

namespace underfoot::test {

inline constexpr std::uint32_t no_index = ~0U;

/// The straight walks between corners that a shortest path could take, which are those tangent at both ends, and the
/// links (the reduced visibility graph of Rohnert, 1986). A corner's edges are found when they are first asked for,
/// since on wide open ground all of them together would cost far more than any path needs.
class CornerGraph {
 public:
  struct Edge {
    std::uint32_t to = 0;
    float length = 0;
    /// For `gates_of`, and 0 for none.
    std::uint32_t gates = 0;
    std::uint32_t link = no_index;
  };

  /// The mesh and the sight must outlive it.
  CornerGraph(const NavMesh& mesh, const Locator& locator, Sight& sight);

  [[nodiscard]] std::size_t size() const { return corners_.size(); }
  [[nodiscard]] const NavPoint& spot_of(std::uint32_t corner) const { return spots_[corner]; }
  /// Such a corner matters only while a gate is shut.
  [[nodiscard]] bool is_of_gate(std::uint32_t corner) const { return corner >= first_of_gates_; }
  [[nodiscard]] std::span<const std::uint32_t> gates_of(const Edge& edge) const { return gate_lists_[edge.gates]; }

  std::span<const Edge> edges_of(std::uint32_t corner) {
    if (!edges_[corner]) edges_[corner] = find_edges(corner);
    return *edges_[corner];
  }

  /// Calls `visit` with each corner on `poly` that is in the cone from `eye`.
  template <typename Visit>
  void for_each_seen(std::uint32_t poly, const Vec3& eye, const Cone& cone, const Visit& visit) const {
    for (const std::uint32_t index : corners_on_[poly]) {
      if (cone.holds(flatten(spots_[index].at - eye))) visit(index);
    }
  }

 private:
  /// On the polygon under it, if there is one.
  void add(const Corner& corner, const Locator& locator);
  std::vector<Edge> find_edges(std::uint32_t index);
  /// During a look, of the way to that polygon.
  std::uint32_t gates_to(std::uint32_t end);
  std::uint32_t list_of(std::vector<std::uint32_t> gates);

  const NavMesh* mesh_;
  Sight* sight_;
  std::vector<Corner> corners_;
  std::vector<NavPoint> spots_;
  std::size_t first_of_gates_ = 0;
  Lists<std::uint32_t> corners_on_;
  std::vector<std::optional<std::vector<Edge>>> edges_;
  /// For each corner, the last one that saw it.
  std::vector<std::uint32_t> seen_from_;
  std::vector<std::vector<std::uint32_t>> gate_lists_{{}};
  std::map<std::vector<std::uint32_t>, std::uint32_t> list_numbers_;
};

}  // namespace underfoot::test
