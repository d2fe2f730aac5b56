#pragma once

#include "nav/corridor.hpp"
#include "nav/tile_graph.hpp"

namespace underfoot {

/// Walks a straight line over polygons. `Graph` is a TileGraph, which must be joined throughout if it is constant.
template <typename Graph>
class StraightWalk {
 public:
  StraightWalk(Graph& graph, const Vec2& from, const Vec2& to)
      : graph_(graph), from_(from), to_(to), length_(glm::distance(from, to)), along_((to - from) / length_) {}

  /// From the polygon of the line's start, until it comes to the polygon `target`, to the line's end or to a border.
  /// It returns the last polygon. Unless a border has stopped it, it adds those that it has entered to `corridor`.
  std::uint32_t from(std::uint32_t start, std::uint32_t target, Corridor& corridor) {
    Step step{start, no_poly, no_poly, -seam_m, corridor.size()};
    Step furthest = step;
    for (int tries = 0;; ++tries) {
      go_on(step, target, corridor);
      if (target != no_poly ? step.node == target
                            : flatten(graph_.place_on(step.node, {to_.x, 0, to_.y}).spot.at) == to_)
        return step.node;
      if (step.reached > furthest.reached) furthest = step;
      if (fork_count_ == 0 || tries == most_tries) return furthest.node;
      step = forks_[--fork_count_];
      corridor.resize(step.corridor_size);
    }
  }

 private:
  static constexpr int most_tries = 32;

  /// Into a polygon, by an edge of the one before.
  struct Step {
    std::uint32_t node = 0;
    std::uint32_t before = no_poly;
    std::uint32_t edge = no_poly;
    double reached = 0;
    std::size_t corridor_size = 0;
  };

  void go_on(Step& step, std::uint32_t target, Corridor& corridor) {
    // Polygons that overlap slightly could hand the line round for ever.
    for (int idle_steps = 0; idle_steps < 64; ++idle_steps) {
      if (step.edge != no_poly) {
        const TileGraph::Node& node = graph_.nodes()[step.node];
        corridor.push_back({node.tile, node.poly, graph_.edges()[step.edge].right, graph_.edges()[step.edge].left});
      }
      const std::optional<Step> next = step.node != target ? next_after(step, corridor.size()) : std::nullopt;
      if (!next) return;
      if (next->reached > step.reached) idle_steps = 0;
      step = *next;
    }
  }

  /// The line may pass a corner, or two floors may be in one place, as where a lift rests. Other ways on are kept as
  /// forks.
  std::optional<Step> next_after(const Step& step, std::size_t corridor_size) {
    std::optional<Step> best;
    double least_miss = epsilon_m;
    const TileGraph::Node& node = graph_.joined(step.node);
    for (std::uint32_t index = node.first_edge; index < node.last_edge; ++index) {
      const TileGraph::Edge& edge = graph_.edges()[index];
      const Range aside{turn(along_, edge.right - from_), turn(along_, edge.left - from_)};
      const double miss = std::max(aside.low, -aside.high);
      if (!(miss < epsilon_m) || aside.high - aside.low < 1e-9) continue;
      if (edge.beyond == step.before || edge.beyond == no_poly || graph_.is_barred(edge.beyond)) continue;
      const double share = std::clamp(aside.low / (aside.low - aside.high), 0.0, 1.0);
      const double distance = glm::dot(glm::mix(edge.right, edge.left, share) - from_, along_);
      if (distance > length_ + seam_m || distance < step.reached - seam_m) continue;
      std::optional<Step> other = Step{edge.beyond, step.node, index, std::max(step.reached, distance), corridor_size};
      if (miss < least_miss) std::swap(best, other);
      least_miss = std::min(least_miss, miss);
      if (other) forks_[std::min(fork_count_++, forks_.size() - 1)] = *other;
      fork_count_ = std::min(fork_count_, forks_.size());
    }
    return best;
  }

  Graph& graph_;
  Vec2 from_;
  Vec2 to_;
  double length_;
  Vec2 along_;
  std::array<Step, 8> forks_;
  std::size_t fork_count_ = 0;
};

}  // namespace underfoot
