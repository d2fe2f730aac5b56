#pragma once

#include "nav/corners.hpp"
#include "nav/sight.hpp"

namespace underfoot {

inline constexpr std::uint32_t no_index = ~0U;

/// The straight walks between corners that a shortest path could take, which are those tangent at both ends, and the
/// links (the reduced visibility graph of Rohnert, 1986).
struct CornerGraph {
  struct Edge {
    std::uint32_t to = 0;
    float length = 0;
    /// Into `gate_lists`. The first is empty.
    std::uint32_t gates = 0;
    std::uint32_t link = no_index;
  };
  /// Lists of items, one after another.
  template <typename Item>
  struct Lists {
    std::vector<std::uint32_t> starts;
    std::vector<Item> items;

    Lists() = default;
    Lists(std::size_t count, const std::vector<std::pair<std::uint32_t, Item>>& entries)
        : starts(count + 2), items(entries.size()) {
      for (const auto& entry : entries) ++starts[entry.first + 2];
      for (std::size_t list = 2; list < starts.size(); ++list) starts[list] += starts[list - 1];
      for (const auto& [list, item] : entries) items[starts[list + 1]++] = item;
    }
    [[nodiscard]] std::span<const Item> operator[](std::size_t list) const {
      return {items.data() + starts[list], starts[list + 1] - starts[list]};
    }
  };

  CornerGraph(const WalkMesh& mesh, const Locator& locator, Sight& sight);

  /// Calls `visit` with each corner on `tread` that is in the cone from `eye` and tangent to the line from there.
  template <typename Visit>
  void for_each_seen(std::uint32_t tread, const Vec3& eye, const Cone& cone, const Visit& visit) const {
    for (const std::uint32_t index : corners_on[tread]) {
      const Vec2 direction = flatten(corners[index].spot.at - eye);
      if (cone.holds(direction) && corners[index].is_tangent(direction)) visit(index);
    }
  }

  std::vector<Corner> corners;
  /// By tread.
  Lists<std::uint32_t> corners_on;
  /// By the corner that they leave.
  Lists<Edge> edges;
  std::vector<std::vector<std::uint32_t>> gate_lists{{}};
};

/// Along its way, or nothing for a teleporter.
double length_of(const Link& link);

}  // namespace underfoot
