// A* over points along the portals (the Steiner points of Lanthier, Maheshwari and Sack, 1997). A way goes straight on
// through polygons of one cost, as in Angle-Propagation Theta* (Daniel and others, 2010), so it does not zigzag.
#include "nav/cost_search.hpp"

#include <utility>

#include "nav/straight_walk.hpp"

namespace underfoot {
namespace {

/// A way bends where the cost changes, and elsewhere only at the ends of portals. A needless bend costs more on dear
/// ground.
constexpr double bend_spacing_m = 0.3;
constexpr double plain_spacing_m = 1.5;
constexpr double hasty_spacing_m = 6;
constexpr double most_points = 256;

}  // namespace

void CostSearch::begin(TileGraph& graph, Direction direction) {
  is_forward_ = direction == Direction::forward;
  goal_.reset();
  within_.reset();
  graph_ = &graph;
  ++search_;
  labels_.clear();
  settled_.clear();
  queue_.clear();
  meets_unbuilt_ = false;
  spacing_m_ = plain_spacing_m;
}

CostSearch::Slot& CostSearch::slot_of(std::vector<Slot>& slots, std::uint32_t number) const {
  if (slots.size() <= number) slots.resize(2 * number + 1);
  if (slots[number].search != search_) slots[number] = {search_};
  return slots[number];
}

void CostSearch::add_source(const NavPlace& place, std::uint32_t source) {
  labels_.push_back({.at = place.spot.at, .cost = 0, .node = graph_->number_of(place), .source = source});
  push(static_cast<std::uint32_t>(labels_.size() - 1));
}

void CostSearch::push(std::uint32_t index) {
  ++work_;
  const Label& label = labels_[index];
  const double left_m = goal_ ? std::min(glm::distance(label.at, *goal_), after_teleporter_m_) : 0;
  queue_.emplace_back(label.cost + left_m * left_cost_, index);
  std::ranges::push_heap(queue_, std::greater<>());
}

std::uint32_t CostSearch::last_turn(std::uint32_t from, const Vec3& point) const {
  const Label& label = labels_[from];
  if (label.anchor == no_poly) return from;
  const Vec2 direction = flatten(point - labels_[label.anchor].at);
  return turn(label.right, direction) >= -1e-9 && turn(direction, label.left) >= -1e-9 ? label.anchor : from;
}

double CostSearch::cost_to(std::uint32_t from, const Vec3& point) const {
  const Label& turning = labels_[last_turn(from, point)];
  return turning.cost + graph_->nodes()[labels_[from].node].cost * glm::distance(turning.at, point);
}

std::uint32_t CostSearch::settle_next(double most) {
  while (!queue_.empty() && queue_.front().first <= most) {
    std::ranges::pop_heap(queue_, std::greater<>());
    const std::uint32_t index = queue_.back().second;
    queue_.pop_back();
    if (labels_[index].order != no_poly) continue;
    labels_[index].order = static_cast<std::uint32_t>(settled_.size());
    settled_.push_back(index);
    const std::uint32_t number = labels_[index].node;
    meets_unbuilt_ = meets_unbuilt_ || number == no_poly;
    if (number == no_poly || (within_ && !within_->contains(graph_->nodes()[number].tile->cell))) continue;
    labels_[index].sibling = std::exchange(slot_of(nodes_, number).index, index);
    if (!is_forward_) graph_->join_arrivals(number);
    const TileGraph::Node node = graph_->joined(number);
    for (std::uint32_t edge = node.first_edge; edge < node.last_edge; ++edge) cross(index, edge);
    for (std::uint32_t jump = node.first_jump; is_forward_ && jump < node.last_jump; ++jump) take_jump(index, jump);
    for (std::uint32_t jump = node.first_arrival; !is_forward_ && jump != no_poly;
         jump = graph_->jumps()[jump].next_arrival)
      take_jump(index, jump);
    return index;
  }
  return no_poly;
}

void CostSearch::cross(std::uint32_t from, std::uint32_t edge) {
  const TileGraph::Edge& own = graph_->edges()[edge];
  const float cost = graph_->nodes()[labels_[from].node].cost;
  if (own.beyond != no_poly && graph_->is_barred(own.beyond)) return;
  const bool bends = own.beyond != no_poly && graph_->nodes()[own.beyond].cost != cost;
  // Only the edge of cheaper ground is worth going back over.
  if (!bends && labels_[from].edge != no_poly && labels_[labels_[from].before].node == own.beyond) return;
  const double spacing_m = bends ? bend_spacing_m : std::clamp(spacing_m_ / (cost * cost), bend_spacing_m, spacing_m_);
  const auto count = static_cast<std::uint32_t>(std::min(std::ceil(own.lengths_m[0] / spacing_m), most_points));
  Slot& slot = slot_of(edges_, edge);
  if (slot.index == no_poly) {
    slot.index = static_cast<std::uint32_t>(labels_.size());
    for (std::uint32_t point = 0; point <= count; ++point)
      labels_.push_back({.at = own.at(static_cast<double>(point) / count), .node = own.beyond, .edge = edge});
  }
  const Label& last = labels_[from];
  for (std::uint32_t index = slot.index; index <= slot.index + count; ++index) {
    Label& label = labels_[index];
    if (label.order != no_poly) continue;
    const std::uint32_t anchor = last_turn(from, label.at);
    const double total = labels_[anchor].cost + cost * glm::distance(labels_[anchor].at, label.at);
    if (total >= label.cost - 1e-9) continue;
    label.right = own.right - flatten(labels_[anchor].at);
    label.left = own.left - flatten(labels_[anchor].at);
    const bool is_in_line = turn(label.right, label.left) < 1e-9;
    if (anchor != from && turn(last.right, label.right) < 0) label.right = last.right;
    if (anchor != from && turn(label.left, last.left) < 0) label.left = last.left;
    label.anchor = bends || is_in_line || turn(label.right, label.left) < 1e-9 ? no_poly : anchor;
    label.cost = total;
    label.before = from;
    label.source = last.source;
    push(index);
  }
}

void CostSearch::take_jump(std::uint32_t from, std::uint32_t number) {
  const TileGraph::Jump& jump = graph_->jumps()[number];
  if (graph_->is_barred(jump)) return;
  Slot& slot = slot_of(jumps_, number);
  if (slot.index == no_poly) {
    slot.index = static_cast<std::uint32_t>(labels_.size());
    labels_.push_back(
        {.at = is_forward_ ? jump.end : jump.link->from.at, .node = is_forward_ ? jump.to : jump.from, .jump = number});
  }
  Label& label = labels_[slot.index];
  const double total = cost_to(from, is_forward_ ? jump.link->from.at : jump.end) + jump.length_m;
  if (label.order != no_poly || total >= label.cost) return;
  label.cost = total;
  label.before = from;
  label.source = labels_[from].source;
  push(slot.index);
}

bool CostSearch::find(TileGraph& graph, const NavPlace& start, const NavPlace& end, double haste, Corridor& corridor,
                      bool& meets_unbuilt) {
  begin(graph, Direction::forward);
  goal_ = end.spot.at;
  if (haste > 1) spacing_m_ = hasty_spacing_m;
  left_cost_ = haste * graph.mesh().costs.low;
  after_teleporter_m_ = graph.mesh().least_after_teleporter_m(end.spot.at);
  add_source(start, 0);
  const std::uint32_t end_node = graph.number_of(end);
  std::uint32_t best = no_poly;
  double least = infinity;
  for (std::uint32_t index = settle_next(least); index != no_poly; index = settle_next(least)) {
    const double total = labels_[index].node == end_node ? cost_to(index, end.spot.at) : infinity;
    if (total < least) best = index;
    least = std::min(least, total);
  }
  meets_unbuilt = meets_unbuilt_;
  if (best != no_poly) trace(best, corridor);
  return best != no_poly;
}

void CostSearch::trace(std::uint32_t last, Corridor& corridor) const {
  corridor.clear();
  for (std::uint32_t index = last; index != no_poly; index = labels_[index].before) {
    const Label& label = labels_[index];
    const TileGraph::Node& node = graph_->nodes()[label.node];
    if (label.edge != no_poly && graph_->nodes()[labels_[label.before].node].cost == node.cost) {
      corridor.push_back({node.tile, node.poly, graph_->edges()[label.edge].right, graph_->edges()[label.edge].left});
    } else {
      corridor.push_back({node.tile, node.poly, flatten(label.at), flatten(label.at),
                          label.jump != no_poly ? graph_->jumps()[label.jump].link : nullptr});
    }
  }
  std::ranges::reverse(corridor);
}

void CostSearch::spread_from(TileGraph& graph, std::span<const std::optional<NavPlace>> targets, double most) {
  begin(graph, Direction::backward);
  most_ = most;
  for (std::uint32_t index = 0; index < targets.size(); ++index) {
    if (const std::optional<NavPlace>& target = targets[index]) add_source(*target, index);
  }
  while (settle_next(most) != no_poly) {
  }
}

void CostSearch::begin_from(TileGraph& graph, const NavPlace& target) {
  begin(graph, Direction::backward);
  add_source(target, 0);
}

bool CostSearch::spread_until(std::uint32_t steps) {
  while (settled_.size() < steps && settle_next(infinity) != no_poly) {
  }
  return settled_.size() >= steps;
}

bool CostSearch::trace_from(const NavPlace& place, std::uint32_t steps, Corridor& corridor) {
  const double sure_cost = spread_until(steps + 1) ? labels_[settled_[steps]].cost : infinity;
  const auto [cost, first] = cheapest_on(graph_->number_of(place), place.spot.at, steps);
  if (first == no_poly || cost > sure_cost) return false;
  corridor.assign({{place.tile, place.spot.poly, flatten(place.spot.at), flatten(place.spot.at)}});
  for (const Label* label = &labels_[first]; label->before != no_poly; label = &labels_[label->before]) {
    const TileGraph::Node& next = graph_->nodes()[labels_[label->before].node];
    Passage& passage = corridor.emplace_back(Passage{next.tile, next.poly, flatten(label->at), flatten(label->at)});
    if (label->jump != no_poly) {
      passage.link = graph_->jumps()[label->jump].link;
      passage.right = passage.left = flatten(graph_->jumps()[label->jump].end);
    } else if (graph_->nodes()[label->node].cost == next.cost) {
      passage.right = graph_->edges()[label->edge].left;
      passage.left = graph_->edges()[label->edge].right;
    }
  }
  return true;
}

void CostSearch::spread_within(TileGraph& graph, const NavPlace& place, const CellBlock& tiles) {
  begin(graph, Direction::forward);
  within_ = tiles;
  spacing_m_ = hasty_spacing_m;
  add_source(place, 0);
  while (settle_next(infinity) != no_poly) {
  }
}

std::pair<double, std::uint32_t> CostSearch::cheapest_on(std::uint32_t node, const Vec3& point,
                                                         std::uint32_t steps) const {
  std::pair best{infinity, no_poly};
  if (node >= nodes_.size() || nodes_[node].search != search_) return best;
  for (std::uint32_t index = nodes_[node].index; index != no_poly; index = labels_[index].sibling) {
    if (labels_[index].order >= steps) continue;
    if (const double cost = cost_to(index, point); cost < best.first) best = {cost, index};
  }
  return best;
}

double CostSearch::trace_to(const NavPlace& place, Corridor& corridor) {
  const auto [cost, label] = cheapest_on(graph_->number_of(place), place.spot.at);
  trace(label, corridor);
  return cost;
}

bool CostSearch::sees(std::uint32_t node, const Vec3& point, const Label& label) {
  walked_.clear();
  const std::uint32_t last = StraightWalk(*graph_, flatten(point), flatten(label.at)).from(node, no_poly, walked_);
  const Vec3 end = graph_->place_on(last, label.at).spot.at;
  return plan_distance(end, label.at) < seam_m && std::abs(end.y - label.at.y) <= graph_->mesh().agent.step_m &&
         std::ranges::all_of(
             walked_,
             [&](const Passage& passage) {
               return passage.tile->mesh.polys[passage.poly].cost == graph_->nodes()[node].cost;
             });
}

CostSearch::Way CostSearch::way_from(std::uint32_t node, const Vec3& point) {
  auto [least, best] = cheapest_on(node, point);
  if (best == no_poly || least > most_) return {};
  const Label* next = &labels_[last_turn(best, point)];
  // Each label has only one last turn, which need not be the best for a point beside it.
  for (int turns = 0; turns < 3 && next->before != no_poly && next->jump == no_poly; ++turns) {
    const Label& earlier = labels_[last_turn(next->before, next->at)];
    const double cost = earlier.cost + graph_->nodes()[node].cost * glm::distance(earlier.at, point);
    if (cost > least || !sees(node, point, earlier)) break;
    least = cost;
    next = &earlier;
  }
  // One who is at a turn already goes on to the next.
  while (next->before != no_poly && plan_distance(next->at, point) < 0.01) {
    if (next->jump != no_poly) return {least, graph_->jumps()[next->jump].end, next->source};
    next = &labels_[last_turn(next->before, next->at)];
  }
  return {least, next->at, next->source};
}

}  // namespace underfoot
