#include "nav/landmarks.hpp"

#include "base/groups.hpp"
#include "nav/zones.hpp"

namespace underfoot {
namespace {

/// Stands for no way at all. Two of them cancel, which infinities would not.
constexpr float far = 1e12F;
constexpr std::size_t landmark_count = std::tuple_size_v<Landmarks::Bearings> / 2;
/// A part that takes more looking than this is wide open, and there the straight line is a good bound already.
constexpr std::size_t work_limit = 2'000'000;

using Part = std::span<const std::uint32_t>;

/// Dijkstra's search. `distances` must be `far` for all that it can reach.
template <typename EdgesOf>
void spread(const EdgesOf& edges_of, std::uint32_t source, std::vector<float>& distances) {
  CornerQueue queue;
  queue.emplace(distances[source] = 0, source);
  while (!queue.empty()) {
    const auto [distance, corner] = queue.top();
    queue.pop();
    if (distance > distances[corner]) continue;
    for (const CornerGraph::Edge& edge : edges_of(corner)) {
      if (distance + edge.length < distances[edge.to])
        queue.emplace(distances[edge.to] = distance + edge.length, edge.to);
    }
  }
}

bool find_all_edges(CornerGraph& graph, Part part) {
  const std::size_t limit = graph.work() + work_limit;
  return std::ranges::all_of(part, [&](std::uint32_t corner) {
    graph.edges_of(corner);
    return graph.work() < limit;
  });
}

/// The parts of the level that are joined to no other, and are worth landmarks of their own.
std::vector<std::vector<std::uint32_t>> parts_of(CornerGraph& graph, const NavMesh& mesh) {
  const std::vector<std::uint32_t> zones = zones_of(mesh.polys, false);
  Groups groups(zones.size());
  for (const Link& link : mesh.links) groups.join(zones[link.from.poly], zones[link.to.poly]);
  std::vector<std::vector<std::uint32_t>> parts(zones.size());
  for (std::uint32_t corner = 0; corner < graph.size(); ++corner)
    parts[groups.of(zones[graph.spot_of(corner).poly])].push_back(corner);
  std::erase_if(
      parts, [&](const std::vector<std::uint32_t>& part) { return part.size() < 16 || !find_all_edges(graph, part); });
  return parts;
}

/// The corner that is furthest there and back from the landmarks so far. If one-way links leave more than a
/// landmark's share of corners with no way there and back, as at first, it is the busiest of those.
std::uint32_t next_landmark(CornerGraph& graph, Part part, const std::vector<float>& nearest) {
  const auto busy_and_apart = [&](std::uint32_t corner) {
    return nearest[corner] < far ? 0 : graph.edges_of(corner).size();
  };
  const auto apart = static_cast<std::size_t>(std::ranges::count_if(part, busy_and_apart));
  if (apart * landmark_count > part.size()) return *std::ranges::max_element(part, {}, busy_and_apart);
  return *std::ranges::max_element(part, {},
                                   [&](std::uint32_t corner) { return nearest[corner] < far ? nearest[corner] : 0; });
}

}  // namespace

Landmarks::Bearings Landmarks::nowhere() {
  Bearings bearings{};
  bearings.fill(far);
  return bearings;
}

Landmarks::Landmarks(CornerGraph& graph, const NavMesh& mesh) : bearings_(graph.size(), Bearings{}) {
  const std::vector<std::vector<std::uint32_t>> parts = parts_of(graph, mesh);
  std::vector<std::pair<std::uint32_t, CornerGraph::Edge>> reversed;
  for (const Part part : parts) {
    for (const std::uint32_t corner : part) {
      for (const CornerGraph::Edge& edge : graph.edges_of(corner)) reversed.push_back({edge.to, {corner, edge.length}});
    }
  }
  const Lists<CornerGraph::Edge> backward(graph.size(), reversed);
  std::vector<float> from(graph.size());
  std::vector<float> to(graph.size());
  std::vector<float> nearest(graph.size(), far);
  for (const Part part : parts) {
    for (std::size_t slot = 0; slot < landmark_count; ++slot) {
      for (const std::uint32_t corner : part) from[corner] = to[corner] = far;
      const std::uint32_t landmark = next_landmark(graph, part, nearest);
      spread([&](std::uint32_t corner) { return graph.edges_of(corner); }, landmark, from);
      spread([&](std::uint32_t corner) { return backward[corner]; }, landmark, to);
      for (const std::uint32_t corner : part) {
        bearings_[corner][slot] = from[corner];
        bearings_[corner][slot + landmark_count] = -to[corner];
        nearest[corner] = std::min(nearest[corner], from[corner] + to[corner]);
      }
    }
  }
}

}  // namespace underfoot
