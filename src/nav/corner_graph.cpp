#include "nav/corner_graph.hpp"

#include <map>

namespace underfoot {
namespace {

class Joiner {
 public:
  Joiner(CornerGraph& graph, const WalkMesh& mesh, Sight& sight)
      : graph_(graph),
        mesh_(mesh),
        sight_(sight),
        seen_from_(graph.corners.size(), no_index),
        has_gates_(std::ranges::any_of(mesh.treads, [](const Tread& tread) { return !tread.gates.empty(); })) {}

  /// Sight goes both ways, so each corner looks only for those after it.
  void add_walks_from(std::uint32_t index) {
    const Corner& corner = graph_.corners[index];
    const auto visit = [&](std::uint32_t tread, const Cone& cone) {
      graph_.for_each_seen(tread, corner.spot.at, cone, [&](std::uint32_t other) {
        if (other <= index || seen_from_[other] == index) return;
        if (!corner.is_tangent(flatten(graph_.corners[other].spot.at - corner.spot.at))) return;
        seen_from_[other] = index;
        const double length = glm::distance(corner.spot.at, graph_.corners[other].spot.at);
        add(index, {other, static_cast<float>(length), has_gates_ ? gates_to(tread) : 0}, true);
      });
      return true;
    };
    visit(corner.spot.tread, {});
    if (corner.cosine == 0) {
      sight_.look_round(corner.spot, visit);
      return;
    }
    const Vec2 aside = Vec2(corner.axis.y, -corner.axis.x) * std::sqrt(1 - corner.cosine * corner.cosine);
    const Cone ahead{corner.axis * corner.cosine - aside, corner.axis * corner.cosine + aside};
    sight_.look(corner.spot, ahead, visit);
    sight_.look(corner.spot, {-ahead.right, -ahead.left}, visit);
  }

  void add_link(std::uint32_t index) {
    const Link& link = mesh_.links[index];
    std::vector<std::uint32_t> gates = link.gates;
    for (const Spot& end : {link.from, link.to})
      gates.insert(gates.end(), mesh_.treads[end.tread].gates.begin(), mesh_.treads[end.tread].gates.end());
    add(2 * index, {2 * index + 1, static_cast<float>(length_of(link)), list_of(std::move(gates)), index},
        link.two_way);
  }

  std::vector<std::pair<std::uint32_t, CornerGraph::Edge>> edges;

 private:
  void add(std::uint32_t from, CornerGraph::Edge edge, bool two_way) {
    edges.emplace_back(from, edge);
    std::swap(from, edge.to);
    if (two_way) edges.emplace_back(from, edge);
  }

  std::uint32_t gates_to(std::uint32_t end) {
    std::vector<std::uint32_t> gates = mesh_.treads[end].gates;
    sight_.for_each_portal_passed([&](std::uint32_t tread, std::uint32_t /*portal*/) {
      gates.insert(gates.end(), mesh_.treads[tread].gates.begin(), mesh_.treads[tread].gates.end());
    });
    return list_of(std::move(gates));
  }

  std::uint32_t list_of(std::vector<std::uint32_t> gates) {
    if (gates.empty()) return 0;
    std::ranges::sort(gates);
    gates.erase(std::ranges::unique(gates).begin(), gates.end());
    const auto [known, is_new] = lists_.try_emplace(gates, graph_.gate_lists.size());
    if (is_new) graph_.gate_lists.push_back(std::move(gates));
    return known->second;
  }

  CornerGraph& graph_;
  const WalkMesh& mesh_;
  Sight& sight_;
  std::vector<std::uint32_t> seen_from_;
  bool has_gates_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> lists_;
};

}  // namespace

double length_of(const Link& link) {
  const std::vector<Vec3> way = way_of(link);
  double length = 0;
  for (std::size_t index = 1; index < way.size(); ++index) length += glm::distance(way[index - 1], way[index]);
  return link.kind == LinkKind::teleporter ? 0 : length;
}

CornerGraph::CornerGraph(const WalkMesh& mesh, const Locator& locator, Sight& sight)
    : corners(corners_of(mesh, locator)) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places;
  places.reserve(corners.size());
  for (std::uint32_t index = 0; index < corners.size(); ++index) places.emplace_back(corners[index].spot.tread, index);
  corners_on = {mesh.treads.size(), places};
  Joiner joiner(*this, mesh, sight);
  for (std::uint32_t index = 0; index < corners.size(); ++index) joiner.add_walks_from(index);
  for (std::uint32_t index = 0; index < mesh.links.size(); ++index) joiner.add_link(index);
  edges = {corners.size(), joiner.edges};
}

}  // namespace underfoot
