#include "nav/corner_graph.hpp"

namespace underfoot {

double length_of(const Link& link) {
  const std::vector<Vec3> way = way_of(link);
  double length = 0;
  for (std::size_t index = 1; index < way.size(); ++index) length += glm::distance(way[index - 1], way[index]);
  return link.kind == LinkKind::teleporter ? 0 : length;
}

CornerGraph::CornerGraph(const NavMesh& mesh, const Locator& locator, Sight& sight)
    : mesh_(&mesh), sight_(&sight), corners_(corners_of(mesh, locator)), first_of_gates_(corners_.size()) {
  add_gate_corners(mesh, locator, corners_);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places;
  places.reserve(size());
  for (std::uint32_t index = 0; index < size(); ++index) places.emplace_back(spot_of(index).poly, index);
  corners_on_ = {mesh.polys.size(), places};
  edges_.resize(size());
  seen_from_.resize(size(), no_index);
}

std::vector<CornerGraph::Edge> CornerGraph::find_edges(std::uint32_t index) {
  std::vector<Edge> edges;
  const Corner& corner = corners_[index];
  seen_from_[index] = index;
  const auto visit = [&](std::uint32_t poly, const Cone& cone) {
    ++work_;
    for_each_seen(poly, corner.spot.at, cone, [&](std::uint32_t other) {
      if (seen_from_[other] == index || !corner.is_tangent(flatten(spot_of(other).at - corner.spot.at))) return;
      seen_from_[other] = index;
      edges.push_back({other, static_cast<float>(glm::distance(corner.spot.at, spot_of(other).at)),
                       size() > first_of_gates_ ? gates_to(poly) : 0});
    });
    return true;
  };
  visit(corner.spot.poly, {});
  if (corner.cosine == 0) {
    sight_->look_round(corner.spot, visit);
  } else {
    const Vec2 aside = Vec2(corner.axis.y, -corner.axis.x) * std::sqrt(1 - corner.cosine * corner.cosine);
    const Cone ahead{corner.axis * corner.cosine - aside, corner.axis * corner.cosine + aside};
    sight_->look(corner.spot, ahead, visit);
    sight_->look(corner.spot, {-ahead.right, -ahead.left}, visit);
  }
  // The first corners are the ends of the links, in pairs.
  const std::uint32_t link = index / 2;
  if (link < mesh_->links.size() && (index % 2 == 0 || mesh_->links[link].two_way)) {
    edges.push_back({index ^ 1U, static_cast<float>(length_of(mesh_->links[link])),
                     list_of(gates_shutting(mesh_->links[link], *mesh_)), link});
  }
  return edges;
}

std::uint32_t CornerGraph::gates_to(std::uint32_t end) {
  std::vector<std::uint32_t> gates = mesh_->polys[end].gates;
  sight_->for_each_portal_passed([&](std::uint32_t poly, std::uint32_t /*portal*/) {
    gates.insert(gates.end(), mesh_->polys[poly].gates.begin(), mesh_->polys[poly].gates.end());
  });
  return list_of(std::move(gates));
}

std::uint32_t CornerGraph::list_of(std::vector<std::uint32_t> gates) {
  if (gates.empty()) return 0;
  std::ranges::sort(gates);
  gates.erase(std::ranges::unique(gates).begin(), gates.end());
  const auto [known, is_new] = list_numbers_.try_emplace(gates, gate_lists_.size());
  if (is_new) gate_lists_.push_back(std::move(gates));
  return known->second;
}

}  // namespace underfoot
