// A* over windows, after Polyanya (Cui, Harabor and Grastien, 2017). A window is dropped where another is known to
// come sooner, by the test of Xin and Wang (2009).
#include "nav/window_search.hpp"

namespace underfoot {
namespace {

/// Polygons meet only to within a seam, so lengths that differ by less than this may be the same.
constexpr double slack_m = 4 * seam_m;
constexpr int most_siblings = 8;
/// They take 100 MB, and a tenth of a second.
constexpr std::size_t most_steps = 500'000;

Lengths lengths_of(const TileGraph::Edge& edge) { return {edge.lengths_m[0], edge.lengths_m[1]}; }

}  // namespace

WindowSearch::Result WindowSearch::find(TileGraph& graph, const NavPlace& start, const Goal& goal) {
  graph_ = &graph;
  goal_ = goal;
  find_shortcuts();
  ++search_;
  steps_.clear();
  queue_.clear();
  result_ = {};
  double best_m = infinity;
  offer({.window = Window::at(start.spot.at, Lengths(0)), .node = graph.number_of(start)});
  while (!queue_.empty() && queue_.front().first < best_m - 1e-6 && !result_.is_too_wide) {
    result_.is_too_wide = steps_.size() > most_steps;
    std::ranges::pop_heap(queue_, std::greater<>());
    const std::uint32_t index = queue_.back().second;
    queue_.pop_back();
    const Step& step = steps_[index];
    result_.meets_unbuilt = result_.meets_unbuilt || step.node == no_poly;
    if (step.node == no_poly || (step.edge != no_poly && is_outdone(step))) continue;
    if (const double length_m =
            step.node == goal.node ? step.window.lengths_to(goal.at)[goal.is_from_above ? 0 : 1] : infinity;
        length_m < best_m) {
      best_m = length_m;
      best_ = index;
    }
    expand(index);
  }
  result_.is_cut_short = result_.is_cut_short || result_.is_too_wide;
  result_.length_m = best_m;
  result_.is_found = best_m < infinity;
  if (result_.is_found) return result_;
  best_ = 0;
  for (std::uint32_t index = 0; index < steps_.size() && goal.longest_m < infinity; ++index) {
    if (steps_[index].node == no_poly) continue;
    const double distance_m = glm::distance(graph.place_on(steps_[index].node, goal.at).spot.at, goal.at);
    if (distance_m < best_m) best_ = index;
    best_m = std::min(best_m, distance_m);
  }
  return result_;
}

void WindowSearch::find_shortcuts() {
  shortcuts_.clear();
  after_shortcut_m_ = graph_->mesh().least_after_teleporter_m(goal_.at);
  for (const LinkSpan& link : *graph_->mesh().links) {
    if (link.is_teleporter) shortcuts_.push_back(link.from.grown(stand_reach_m(graph_->mesh().agent)));
  }
}

void WindowSearch::expand(std::uint32_t index) {
  const Step step = steps_[index];
  const TileGraph::Node node = graph_->joined(step.node);
  std::array<bool, 2> turns{};
  std::uint32_t came_from = no_poly;
  if (step.edge != no_poly) {
    const TileGraph::Edge& edge = graph_->edges()[step.edge];
    const std::array gaps_m{step.shares.low * edge.lengths_m[0], (1 - step.shares.high) * edge.lengths_m[0]};
    for (const std::uint32_t side : {0U, 1U}) {
      turns[side] = (edge.turns[side] || goal_.turns_anywhere) && gaps_m[side] < 1e-6 &&
                    !is_longer_by_both(step.window.ends_m[side], ends_[edge.right_number ^ side].least_m + slack_m);
    }
    came_from = steps_[step.before].node;
  }
  for (std::uint32_t edge = node.first_edge; edge < node.last_edge; ++edge) {
    const std::uint32_t beyond = graph_->edges()[edge].beyond;
    if (beyond == no_poly || (beyond != came_from && !graph_->is_barred(beyond)))
      look_through(step, index, edge, turns);
  }
  for (std::uint32_t jump = node.first_jump; jump < node.last_jump; ++jump) take_jump(step, index, jump);
}

void WindowSearch::look_through(const Step& step, std::uint32_t index, std::uint32_t edge, std::array<bool, 2> turns) {
  const Window& window = step.window;
  const Range seen = window.in_sight(graph_->edges()[edge].right, graph_->edges()[edge].left);
  const TileGraph::Edge& own = graph_->edges()[edge];
  Range offered = seen;
  // Sight along a wall may just touch a corner on the other side, at which a path turns.
  if (const double speck = std::min(1e-5 / own.lengths_m[0], 1.0); seen.high - seen.low < speck) {
    if (seen.low > 0.5 && own.turns[1] && window.grazes(0, own.left)) offered = {1 - speck, 1};
    if (seen.high < 0.5 && own.turns[0] && window.grazes(1, own.right)) offered = {0, speck};
  }
  if (offered.low < offered.high) offer_window(window.root, window.root_m, edge, offered, index);
  if (turns[0] && seen.low > 0) offer_window(window.ends[0], window.ends_m[0], edge, {0, seen.low}, index);
  if (turns[1] && seen.high < 1) offer_window(window.ends[1], window.ends_m[1], edge, {seen.high, 1}, index);
}

void WindowSearch::take_jump(const Step& step, std::uint32_t index, std::uint32_t number) {
  const TileGraph::Jump& jump = graph_->jumps()[number];
  if (graph_->is_barred(jump)) return;
  const Lengths start_m = step.window.lengths_to(jump.link->from.at);
  if (jumps_.size() <= number) jumps_.resize(graph_->jumps().size());
  End& known = jumps_[number];
  if (known.search == search_ && start_m.y > known.least_m.y - slack_m) return;
  known = {search_, start_m};
  offer({.window = Window::at(jump.end, start_m + jump.length_m), .node = jump.to, .before = index, .jump = number});
}

void WindowSearch::offer_window(const Vec3& root, const Lengths& root_m, std::uint32_t edge, const Range& shares,
                                std::uint32_t before) {
  const TileGraph::Edge& own = graph_->edges()[edge];
  if ((shares.high - shares.low) * own.lengths_m[0] < 1e-7) return;
  const Window window = Window::of(root, root_m, own.at(shares.low), own.at(shares.high));
  const Step step{window, shares, own.beyond, edge, before, end_at(own.right_number).latest};
  if (is_outdone(step) || is_covered(step)) return;
  End& right = ends_[own.right_number];
  End& left = ends_[own.right_number ^ 1U];
  right.least_m = glm::min(right.least_m, window.ends_m[0] + shares.low * lengths_of(own));
  left.least_m = glm::min(left.least_m, window.ends_m[1] + (1 - shares.high) * lengths_of(own));
  right.latest = static_cast<std::uint32_t>(steps_.size());
  offer(step);
}

void WindowSearch::offer(const Step& step) {
  steps_.push_back(step);
  ++work_;
  const double length_m = estimate(step.window);
  result_.is_cut_short = result_.is_cut_short || length_m > goal_.longest_m;
  if (length_m > goal_.longest_m) return;
  queue_.emplace_back(length_m, steps_.size() - 1);
  std::ranges::push_heap(queue_, std::greater<>());
}

WindowSearch::End& WindowSearch::end_at(std::uint32_t number) {
  if (ends_.size() <= number) ends_.resize(graph_->end_count());
  if (ends_[number].search != search_) ends_[number] = ends_[number ^ 1U] = {search_, Lengths(infinity)};
  return ends_[number];
}

/// Whether the way along the edge from one of its ends comes sooner to all of the window.
bool WindowSearch::is_outdone(const Step& step) const {
  const TileGraph::Edge& edge = graph_->edges()[step.edge];
  const Lengths from_right_m = ends_[edge.right_number].least_m + step.shares.high * lengths_of(edge);
  const Lengths from_left_m = ends_[edge.right_number ^ 1U].least_m + (1 - step.shares.low) * lengths_of(edge);
  return is_longer_by_both(step.window.ends_m[1], from_right_m + slack_m) ||
         is_longer_by_both(step.window.ends_m[0], from_left_m + slack_m);
}

bool WindowSearch::is_covered(const Step& step) const {
  std::uint32_t index = step.sibling;
  for (int count = 0; index != no_poly && count < most_siblings; ++count, index = steps_[index].sibling) {
    const Step& other = steps_[index];
    const bool is_wider = other.shares.low <= step.shares.low + 1e-9 && other.shares.high >= step.shares.high - 1e-9;
    if (is_wider && other.window.covers(step.window)) return true;
  }
  return false;
}

double WindowSearch::estimate(const Window& window) const {
  const double rise_m = goal_.is_from_above ? 0 : goal_.at.y - window.root.y;
  double left_m = glm::length(Vec2(window.least_from_root(flatten(goal_.at)), rise_m));
  for (const Rect& entrance : shortcuts_) {
    if (left_m <= after_shortcut_m_) break;
    const double to_entrance_m = window.least_from_root(entrance.centre()) - glm::length(entrance.size()) / 2;
    left_m = std::min(left_m, std::max(to_entrance_m, 0.0) + after_shortcut_m_);
  }
  return window.root_m[goal_.is_from_above ? 0 : 1] + left_m;
}

NavPlace WindowSearch::nearest_reached() const { return graph_->place_on(steps_[best_].node, goal_.at); }

void WindowSearch::trace(Corridor& corridor, const Vec3& end) const {
  corridor.clear();
  // The path comes to this next.
  Vec2 next = flatten(end);
  for (std::uint32_t index = best_; index != no_poly; index = steps_[index].before) {
    const Step& step = steps_[index];
    const TileGraph::Node& node = graph_->nodes()[step.node];
    Passage& passage = corridor.emplace_back(Passage{node.tile, node.poly});
    if (const std::optional<Vec2> turn = step.window.turn_toward(next)) {
      passage.right = passage.left = next = *turn;
    } else {
      passage.right = graph_->edges()[step.edge].right;
      passage.left = graph_->edges()[step.edge].left;
    }
    if (step.jump == no_poly) continue;
    passage.link = graph_->jumps()[step.jump].link;
    next = flatten(passage.link->from.at);
  }
  std::ranges::reverse(corridor);
}

}  // namespace underfoot
