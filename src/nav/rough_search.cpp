#include "nav/rough_search.hpp"

#include "geometry/plan.hpp"

namespace underfoot {

void RoughSearch::offer(std::uint32_t node, const Vec2& at, double cost) {
  meets_unbuilt_ = meets_unbuilt_ || node == no_poly;
  if (node == no_poly || !tiles_.contains(graph_->nodes()[node].tile->cell)) return;
  if (labels_.size() <= node) labels_.resize(graph_->nodes().size());
  if (cost >= labels_[node].cost) return;
  if (labels_[node].cost == infinity) reached_.push_back(node);
  labels_[node] = {at, cost};
  queue_.emplace_back(cost, node);
  std::ranges::push_heap(queue_, std::greater<>());
}

bool RoughSearch::spread(TileGraph& graph, std::span<const NavPlace> places, Direction direction,
                         const CellBlock& tiles) {
  for (const std::uint32_t node : reached_) labels_[node] = {};
  reached_.clear();
  queue_.clear();
  graph_ = &graph;
  tiles_ = tiles;
  meets_unbuilt_ = false;
  for (const NavPlace& place : places) offer(graph.number_of(place), flatten(place.spot.at), 0);
  while (!queue_.empty()) {
    std::ranges::pop_heap(queue_, std::greater<>());
    const auto [cost, number] = queue_.back();
    queue_.pop_back();
    const Label label = labels_[number];
    if (cost > label.cost) continue;
    if (direction == Direction::backward && !graph.join_arrivals(number)) meets_unbuilt_ = true;
    const TileGraph::Node node = graph.joined(number);
    const auto cost_to = [&](const Vec2& point) { return label.cost + node.cost * glm::distance(label.at, point); };
    for (const TileGraph::Edge& edge : graph.edges_of(node)) {
      const Vec2 at = flatten(edge.at(share_nearest(edge.at(0), edge.at(1), {label.at.x, 0, label.at.y})));
      offer(edge.beyond, at, cost_to(at));
    }
    const bool is_forward = direction == Direction::forward;
    for (std::uint32_t index = node.first_jump; is_forward && index < node.last_jump; ++index) {
      const TileGraph::Jump& jump = graph.jumps()[index];
      offer(jump.to, flatten(jump.end), cost_to(flatten(jump.link->from.at)) + jump.length_m);
    }
    for (std::uint32_t index = is_forward ? no_poly : node.first_arrival; index != no_poly;) {
      const TileGraph::Jump& jump = graph.jumps()[index];
      offer(jump.from, flatten(jump.link->from.at), cost_to(flatten(jump.end)) + jump.length_m);
      index = jump.next_arrival;
    }
  }
  return !meets_unbuilt_;
}

double RoughSearch::cost_at(const NavPlace& place) const {
  const std::uint32_t node = graph_->number_of(place);
  if (node >= labels_.size()) return infinity;
  return labels_[node].cost + place.polygon().cost * glm::distance(labels_[node].at, flatten(place.spot.at));
}

}  // namespace underfoot
