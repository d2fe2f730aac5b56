#include "nav/connectivity.hpp"

namespace underfoot {

void Connectivity::Flood::push(std::uint32_t node, const Vec2& at) {
  queue.emplace_back(length_squared(at - toward), node);
  std::ranges::push_heap(queue, std::greater<>());
}

std::uint32_t Connectivity::Flood::pop() {
  std::ranges::pop_heap(queue, std::greater<>());
  const std::uint32_t node = queue.back().second;
  queue.pop_back();
  return node;
}

void Connectivity::begin(TileGraph& graph, const NavPlace& start, const Vec2& toward) {
  graph_ = &graph;
  start_number_ = ++end_number_;
  answers_.assign(1, std::nullopt);
  reached_.clear();
  forward_.queue.clear();
  forward_.toward = toward;
  forward_.meets_unbuilt = false;
  backward_.toward = flatten(start.spot.at);
  reach(graph.number_of(start), backward_.toward);
}

Connectivity::Mark& Connectivity::mark_of(std::uint32_t node) {
  if (marks_.size() <= node) marks_.resize(graph_->nodes().size());
  return marks_[node];
}

void Connectivity::reach(std::uint32_t node, const Vec2& at) {
  forward_.meets_unbuilt = forward_.meets_unbuilt || node == no_poly;
  if (node == no_poly || mark_of(node).forward == start_number_ || graph_->is_barred(node)) return;
  marks_[node].forward = start_number_;
  have_met_ = have_met_ || marks_[node].backward == end_number_;
  reached_.push_back(node);
  ++work_;
  forward_.push(node, at);
}

bool Connectivity::spread(std::size_t steps) {
  for (; steps > 0 && !forward_.queue.empty(); --steps) {
    const TileGraph::Node& node = graph_->joined(forward_.pop());
    for (const TileGraph::Edge& edge : graph_->edges_of(node)) reach(edge.beyond, (edge.right + edge.left) / 2.0);
    for (std::uint32_t number = node.first_jump; number < node.last_jump; ++number) {
      const TileGraph::Jump& jump = graph_->jumps()[number];
      if (!graph_->is_barred(jump)) reach(jump.to, flatten(jump.end));
    }
  }
  return forward_.queue.empty();
}

void Connectivity::reach_back(std::uint32_t node, const Vec2& at) {
  backward_.meets_unbuilt = backward_.meets_unbuilt || node == no_poly;
  if (node == no_poly || mark_of(node).backward == end_number_ || graph_->is_barred(node)) return;
  Mark& mark = marks_[node];
  if (mark.backward > start_number_ && answers_[mark.backward - start_number_] == Answer::no) return;
  mark.backward = end_number_;
  have_met_ = have_met_ || mark.forward == start_number_;
  backward_.push(node, at);
}

void Connectivity::step_back() {
  const std::uint32_t number = backward_.pop();
  if (!graph_->join_arrivals(number)) backward_.meets_unbuilt = true;
  const TileGraph::Node& node = graph_->joined(number);
  for (const TileGraph::Edge& edge : graph_->edges_of(node)) reach_back(edge.beyond, (edge.right + edge.left) / 2.0);
  for (std::uint32_t next = node.first_arrival; next != no_poly; next = graph_->jumps()[next].next_arrival) {
    const TileGraph::Jump& jump = graph_->jumps()[next];
    if (!graph_->is_barred(jump)) reach_back(jump.from, flatten(jump.link->from.at));
  }
}

Connectivity::Answer Connectivity::leads_to(std::uint32_t node, std::size_t most_steps) {
  const Mark mark = mark_of(node);
  if (mark.forward == start_number_) return Answer::yes;
  if (mark.backward > start_number_) {
    if (const std::optional<Answer> known = answers_[mark.backward - start_number_]) return *known;
  }
  ++end_number_;
  std::optional<Answer>& answer = answers_.emplace_back();
  have_met_ = backward_.meets_unbuilt = false;
  backward_.queue.clear();
  reach_back(node, backward_.toward);
  for (; most_steps > 0 && !have_met_; --most_steps) {
    const bool is_start_done = spread(1);
    if (have_met_) break;
    if ((is_start_done && !forward_.meets_unbuilt) || (backward_.queue.empty() && !backward_.meets_unbuilt))
      return answer.emplace(Answer::no);
    if (is_start_done && backward_.meets_unbuilt) return Answer::unknown;
    if (!backward_.queue.empty()) step_back();
  }
  return have_met_ ? Answer::yes : Answer::unknown;
}

}  // namespace underfoot
