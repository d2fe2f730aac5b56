#include "reference/corner_graph.hpp"

namespace underfoot::test {

void CornerGraph::add(const Corner& corner, const Locator& locator) {
  const double step_m = mesh_->agent.step_m;
  std::optional<NavPoint> best;
  for (const std::uint32_t poly :
       locator.tree().touching(stretched(Box{corner.at, corner.at}.grown(4 * seam_m), step_m, step_m))) {
    const NavPoint spot = locator.spot_on(poly, corner.at);
    const double most_m = best ? std::abs(best->at.y - corner.at.y) : step_m + 0.1;
    if (plan_distance(spot.at, corner.at) <= epsilon_m && std::abs(spot.at.y - corner.at.y) < most_m) best = spot;
  }
  if (!best) return;
  corners_.push_back(corner);
  spots_.push_back(*best);
}

CornerGraph::CornerGraph(const NavMesh& mesh, const Locator& locator, Sight& sight) : mesh_(&mesh), sight_(&sight) {
  for (const Link& link : mesh.links) spots_.insert(spots_.end(), {link.from, link.to});
  corners_.resize(spots_.size());
  // Every corner is left round, however thin the agent is.
  for (const Corner& corner : corners_of(borders_of(mesh.polys), {.step_m = mesh.agent.step_m})) add(corner, locator);
  first_of_gates_ = corners_.size();
  for (const NavPolygon& poly : mesh.polys) {
    for (const Portal& portal : poly.portals) {
      if (std::ranges::includes(mesh.polys[portal.beyond].gates, poly.gates)) continue;
      const Vec3 off = glm::normalize(right_of(portal.to - portal.from)) * stand_off_m;
      add({portal.from + off}, locator);
      add({portal.to + off}, locator);
    }
  }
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
    for_each_seen(poly, spot_of(index).at, cone, [&](std::uint32_t other) {
      // Only these lines must be tangent: a path's end can lie nearer to a wall than the wall's corners do.
      const Vec2 line = flatten(spot_of(other).at - spot_of(index).at);
      if (seen_from_[other] == index || !corner.is_tangent(line) || !corners_[other].is_tangent(line)) return;
      seen_from_[other] = index;
      edges.push_back({other, static_cast<float>(glm::distance(spot_of(index).at, spot_of(other).at)),
                       size() > first_of_gates_ ? gates_to(poly) : 0});
    });
    return true;
  };
  visit(spot_of(index).poly, {});
  if (corner.cosine == 0) {
    sight_->look_round(spot_of(index), visit);
  } else {
    const Vec2 aside = Vec2(corner.axis.y, -corner.axis.x) * std::sqrt(1 - corner.cosine * corner.cosine);
    const Cone ahead{corner.axis * corner.cosine - aside, corner.axis * corner.cosine + aside};
    sight_->look(spot_of(index), ahead, visit);
    sight_->look(spot_of(index), {-ahead.right, -ahead.left}, visit);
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

}  // namespace underfoot::test
