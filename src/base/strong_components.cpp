#include "base/strong_components.hpp"

#include <algorithm>

namespace underfoot {

std::vector<std::uint32_t> strong_components(std::size_t count, const Lists<std::uint32_t>& arcs) {
  constexpr std::uint32_t none = ~0U;
  struct Visit {
    std::uint32_t node = 0;
    std::uint32_t next_arc = 0;
    /// The earliest visit, of a node that has no component yet, that it is known to lead to.
    std::uint32_t lowest = 0;
  };
  std::vector<std::uint32_t> components(count, none);
  std::vector<std::uint32_t> order(count, none);
  std::vector<std::uint32_t> waiting;
  std::vector<Visit> visits;
  std::uint32_t visited = 0;
  std::uint32_t found = 0;
  const auto enter = [&](std::uint32_t node) {
    visits.push_back({node, 0, order[node] = visited++});
    waiting.push_back(node);
  };
  for (std::uint32_t root = 0; root < count; ++root) {
    if (order[root] == none) enter(root);
    while (!visits.empty()) {
      Visit& visit = visits.back();
      if (visit.next_arc < arcs[visit.node].size()) {
        const std::uint32_t next = arcs[visit.node][visit.next_arc++];
        if (components[next] == none) visit.lowest = std::min(visit.lowest, order[next]);
        if (order[next] == none) enter(next);
        continue;
      }
      const Visit done = visit;
      visits.pop_back();
      if (!visits.empty()) visits.back().lowest = std::min(visits.back().lowest, done.lowest);
      if (done.lowest != order[done.node]) continue;
      for (; components[done.node] == none; waiting.pop_back()) components[waiting.back()] = found;
      ++found;
    }
  }
  return components;
}

}  // namespace underfoot
