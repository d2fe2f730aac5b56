#include "reference/route.hpp"

namespace underfoot::test {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

float distance_to_any(const std::vector<Vec3>& points, const Vec3& from) {
  double least = infinity;
  for (const Vec3& point : points) least = std::min(least, glm::distance(point, from));
  return static_cast<float>(least);
}

}  // namespace

CornerSearch::CornerSearch(const NavMesh& mesh, const Locator& locator, Sight& sight)
    : mesh_(&mesh), sight_(&sight), graph_(mesh, locator, sight), marks_(graph_.size()) {
  for (const Link& link : mesh.links) {
    if (link.kind != LinkKind::teleporter) continue;
    entrances_.push_back(link.from.at);
    exits_.push_back(link.to.at);
    if (link.two_way) entrances_.push_back(link.to.at);
    if (link.two_way) exits_.push_back(link.from.at);
  }
  for (std::uint32_t corner = 0; corner < graph_.size(); ++corner)
    to_entrance_.push_back(distance_to_any(entrances_, graph_.spot_of(corner).at));
}

CornerSearch::Mark& CornerSearch::mark_of(std::uint32_t corner) {
  if (marks_[corner].search != search_) marks_[corner] = {search_, endless, -1, endless};
  return marks_[corner];
}

template <typename Visit>
void CornerSearch::look_from(const NavPoint& spot, const Shutters& shutters, const Visit& visit) {
  const auto enter = [&](std::uint32_t poly, const Cone& cone) {
    if (shutters.bar(mesh_->polys[poly].gates)) return false;
    graph_.for_each_seen(poly, spot.at, cone, [&](std::uint32_t corner) {
      if (is_in_play(corner, shutters))
        visit(corner, static_cast<float>(glm::distance(spot.at, graph_.spot_of(corner).at)));
    });
    return true;
  };
  enter(spot.poly, {});
  sight_->look_round(spot, enter);
}

Route CornerSearch::find(const NavPoint& from, const NavPoint& to, const Shutters& shutters) {
  const auto is_open = [&](std::uint32_t poly) { return !shutters.bar(mesh_->polys[poly].gates); };
  const bool is_in_sight = sight_->look_at(from, to, is_open, [] {});
  const float from_exit = distance_to_any(exits_, to.at);
  float best = is_in_sight ? static_cast<float>(glm::distance(from.at, to.at)) : endless;
  if (is_in_sight && best <= distance_to_any(entrances_, from.at) + from_exit) return {{from}, {to}};

  ++search_;
  look_from(to, shutters, [&](std::uint32_t corner, float distance) { mark_of(corner).left = distance; });
  std::uint32_t last = no_index;
  CornerQueue queue;
  const auto reach = [&](std::uint32_t corner, float distance, std::uint32_t before, std::uint32_t link) {
    Mark& mark = mark_of(corner);
    if (distance >= mark.reached) return;
    if (mark.estimate < 0) {
      const auto straight = static_cast<float>(glm::distance(graph_.spot_of(corner).at, to.at));
      mark.estimate = std::min(straight, to_entrance_[corner] + from_exit);
    }
    mark = {search_, distance, mark.estimate, mark.left, before, link};
    if (distance + mark.estimate < best) queue.emplace(distance + mark.estimate, corner);
  };
  look_from(from, shutters, [&](std::uint32_t corner, float distance) { reach(corner, distance, no_index, no_index); });
  while (!queue.empty() && queue.top().first < best) {
    const auto [total, corner] = queue.top();
    queue.pop();
    const Mark mark = marks_[corner];
    if (total > mark.reached + mark.estimate) continue;
    if (mark.reached + mark.left < best) {
      best = mark.reached + mark.left;
      last = corner;
    }
    for (const CornerGraph::Edge& edge : graph_.edges_of(corner)) {
      if (!is_in_play(edge.to, shutters)) continue;
      if (edge.gates == 0 || !shutters.bar(graph_.gates_of(edge)))
        reach(edge.to, mark.reached + edge.length, corner, edge.link);
    }
  }
  if (best == endless) return {};
  Route route{{to}};
  for (; last != no_index; last = marks_[last].before) route.push_back({graph_.spot_of(last), marks_[last].link});
  route.push_back({from});
  std::ranges::reverse(route);
  return route;
}

}  // namespace underfoot::test
