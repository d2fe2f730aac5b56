#include "nav/landmarks.hpp"

#include "nav/groups.hpp"
#include "nav/portals.hpp"

namespace underfoot {
namespace {

/// Stands for no way at all. Two of them cancel, which infinities would not.
constexpr float far = 1e12F;
constexpr std::size_t landmark_count = std::tuple_size_v<Landmarks::Bearings> / 2;

using Edges = CornerGraph::Lists<CornerGraph::Edge>;

/// Dijkstra's search. `distances` must be `far` for all that it can reach.
void spread(const Edges& edges, std::uint32_t source, std::vector<float>& distances) {
  CornerQueue queue;
  queue.emplace(distances[source] = 0, source);
  while (!queue.empty()) {
    const auto [distance, corner] = queue.top();
    queue.pop();
    if (distance > distances[corner]) continue;
    for (const CornerGraph::Edge& edge : edges[corner]) {
      if (distance + edge.length < distances[edge.to])
        queue.emplace(distances[edge.to] = distance + edge.length, edge.to);
    }
  }
}

Edges reversed(const CornerGraph& graph) {
  std::vector<std::pair<std::uint32_t, CornerGraph::Edge>> entries;
  entries.reserve(graph.edges.items.size());
  for (std::uint32_t corner = 0; corner < graph.corners.size(); ++corner) {
    for (const CornerGraph::Edge& edge : graph.edges[corner]) entries.push_back({edge.to, {corner, edge.length}});
  }
  return {graph.corners.size(), entries};
}

/// The corners of each part of the level that is joined to no other. Each part gets landmarks of its own.
CornerGraph::Lists<std::uint32_t> parts_of(const CornerGraph& graph, const WalkMesh& mesh) {
  const std::vector<std::uint32_t> zones = zones_of(mesh.treads, false);
  Groups groups(zones.size());
  for (const Link& link : mesh.links) groups.join(zones[link.from.tread], zones[link.to.tread]);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
  entries.reserve(graph.corners.size());
  for (std::uint32_t corner = 0; corner < graph.corners.size(); ++corner)
    entries.emplace_back(groups.of(zones[graph.corners[corner].spot.tread]), corner);
  return {zones.size(), entries};
}

/// The corner that is furthest there and back from the `count` landmarks so far. If one-way links leave more than a
/// landmark's share of corners with no way there and back, it is the busiest of those.
std::uint32_t next_landmark(const CornerGraph& graph, std::span<const std::uint32_t> part,
                            const std::vector<float>& nearest, std::size_t count) {
  const auto busy_and_apart = [&](std::uint32_t corner) {
    return nearest[corner] < far ? 0 : graph.edges[corner].size();
  };
  if (count == 0 ||
      static_cast<std::size_t>(std::ranges::count_if(part, busy_and_apart)) * landmark_count > part.size())
    return *std::ranges::max_element(part, {}, busy_and_apart);
  return *std::ranges::max_element(part, {},
                                   [&](std::uint32_t corner) { return nearest[corner] < far ? nearest[corner] : 0; });
}

}  // namespace

Landmarks::Bearings Landmarks::nowhere() {
  Bearings bearings{};
  bearings.fill(far);
  return bearings;
}

Landmarks::Landmarks(const CornerGraph& graph, const WalkMesh& mesh) : bearings_(graph.corners.size(), Bearings{}) {
  const bool is_directed = std::ranges::any_of(mesh.links, [](const Link& link) { return !link.two_way; });
  const Edges backward = is_directed ? reversed(graph) : Edges();
  const CornerGraph::Lists<std::uint32_t> parts = parts_of(graph, mesh);
  std::vector<float> from(graph.corners.size());
  std::vector<float> to(graph.corners.size());
  std::vector<float> nearest(graph.corners.size(), far);
  for (std::size_t index = 0; index < mesh.treads.size(); ++index) {
    const std::span<const std::uint32_t> part = parts[index];
    if (part.size() < 16) continue;
    for (std::size_t slot = 0; slot < landmark_count; ++slot) {
      for (const std::uint32_t corner : part) from[corner] = to[corner] = far;
      const std::uint32_t landmark = next_landmark(graph, part, nearest, slot);
      spread(graph.edges, landmark, from);
      if (is_directed) spread(backward, landmark, to);
      for (const std::uint32_t corner : part) {
        const float back = is_directed ? to[corner] : from[corner];
        bearings_[corner][slot] = from[corner];
        bearings_[corner][slot + landmark_count] = -back;
        nearest[corner] = std::min(nearest[corner], from[corner] + back);
      }
    }
  }
}

}  // namespace underfoot
