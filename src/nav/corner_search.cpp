#include "nav/route.hpp"

namespace underfoot {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

float distance_to_any(const std::vector<Vec3>& points, const Vec3& from) {
  double least = infinity;
  for (const Vec3& point : points) least = std::min(least, glm::distance(point, from));
  return static_cast<float>(least);
}

}  // namespace

CornerSearch::CornerSearch(const WalkMesh& mesh, const Locator& locator, Sight& sight)
    : mesh_(&mesh),
      sight_(&sight),
      graph_(mesh, locator, sight),
      landmarks_(graph_, mesh),
      marks_(graph_.corners.size()) {
  for (const Link& link : mesh.links) {
    if (link.kind != LinkKind::teleporter) continue;
    entrances_.push_back(link.from.at);
    exits_.push_back(link.to.at);
    if (link.two_way) entrances_.push_back(link.to.at);
    if (link.two_way) exits_.push_back(link.from.at);
  }
  for (const Corner& corner : graph_.corners) to_entrance_.push_back(distance_to_any(entrances_, corner.spot.at));
}

CornerSearch::Mark& CornerSearch::mark_of(std::uint32_t corner) {
  if (marks_[corner].search != search_) marks_[corner] = {search_, endless, -1, endless};
  return marks_[corner];
}

template <typename Visit>
bool CornerSearch::look_from(const Spot& spot, const Spot& other, const Shutters& shutters, const Visit& visit) {
  bool sees_other = false;
  const auto on_tread = [&](std::uint32_t tread, const Cone& cone) {
    if (shutters.count > 0 && shutters.bar(mesh_->treads[tread].gates)) return false;
    sees_other = sees_other || (tread == other.tread && cone.holds(flatten(other.at - spot.at)));
    graph_.for_each_seen(tread, spot.at, cone, [&](std::uint32_t corner) {
      visit(corner, static_cast<float>(glm::distance(spot.at, graph_.corners[corner].spot.at)));
    });
    return true;
  };
  on_tread(spot.tread, {});
  sight_->look_round(spot, on_tread);
  return sees_other;
}

Route CornerSearch::find(const Spot& from, const Spot& to, const Shutters& shutters) {
  ++search_;
  Landmarks::Bearings goal = Landmarks::nowhere();
  const bool is_in_sight = look_from(to, from, shutters, [&](std::uint32_t corner, float distance) {
    mark_of(corner).left = distance;
    landmarks_.lead(goal, corner, distance);
  });
  const float from_exit = distance_to_any(exits_, to.at);
  float best = is_in_sight ? static_cast<float>(glm::distance(from.at, to.at)) : endless;
  if (is_in_sight && best <= distance_to_any(entrances_, from.at) + from_exit) return {{from}, {to}};

  std::uint32_t last = no_index;
  CornerQueue queue;
  const auto reach = [&](std::uint32_t corner, float distance, std::uint32_t before, std::uint32_t link) {
    Mark& mark = mark_of(corner);
    if (distance >= mark.reached) return;
    if (mark.estimate < 0) {
      const auto straight = static_cast<float>(glm::distance(graph_.corners[corner].spot.at, to.at));
      mark.estimate = std::max(landmarks_.at_least(corner, goal), std::min(straight, to_entrance_[corner] + from_exit));
    }
    mark = {search_, distance, mark.estimate, mark.left, before, link};
    if (distance + mark.estimate < best) queue.emplace(distance + mark.estimate, corner);
  };
  look_from(from, to, shutters,
            [&](std::uint32_t corner, float distance) { reach(corner, distance, no_index, no_index); });
  while (!queue.empty() && queue.top().first < best) {
    const auto [total, corner] = queue.top();
    queue.pop();
    const Mark mark = marks_[corner];
    if (total > mark.reached + mark.estimate) continue;
    if (mark.reached + mark.left < best) {
      best = mark.reached + mark.left;
      last = corner;
    }
    for (const CornerGraph::Edge& edge : graph_.edges[corner]) {
      if (edge.gates == 0 || !shutters.bar(graph_.gate_lists[edge.gates]))
        reach(edge.to, mark.reached + edge.length, corner, edge.link);
    }
  }
  if (best == endless) return {};
  Route route{{to}};
  for (; last != no_index; last = marks_[last].before) route.push_back({graph_.corners[last].spot, marks_[last].link});
  route.push_back({from});
  std::ranges::reverse(route);
  return route;
}

}  // namespace underfoot
