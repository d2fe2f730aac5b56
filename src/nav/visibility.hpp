#pragma once

#include "nav/tile_graph.hpp"

namespace underfoot {

/// The directions from `right` round to `left`, less than half a turn apart.
struct Cone {
  Vec2 right{0};
  Vec2 left{0};

  /// Three make a whole turn.
  static constexpr std::array<Vec2, 4> thirds{{{0.31, 0.95}, {0.67, -0.74}, {-0.98, -0.21}, {0.31, 0.95}}};

  [[nodiscard]] bool holds(const Vec2& direction) const {
    return turn(right, direction) >= -1e-12 && turn(direction, left) >= -1e-12;
  }

  /// Whether they overlap. It is then left as what they share.
  bool narrow_to(const Cone& other) {
    const bool keeps_right = turn(other.right, right) >= 0;
    if (keeps_right ? turn(right, other.left) <= 0 : turn(other.right, left) <= 0) return false;
    if (!keeps_right) right = other.right;
    if (turn(left, other.left) < 0) left = other.left;
    return turn(right, left) > 1e-13;
  }
};

/// Finds all that can be walked to in a straight line, by narrowing cones through the portals (the triangular expansion
/// of Bungiu and others, 2014). Cones that a corner parted join again, which on open ground saves most of the work. It
/// keeps its working memory.
class Visibility {
 public:
  /// Calls `visit(node, cone)` for each polygon that is in sight of `eye` within the cones, or all round if there are
  /// none. The graph is joined throughout. Returns how many visits it made.
  template <typename Visit>
  std::size_t look(const TileGraph& graph, std::uint32_t node, const Vec2& eye, std::span<const Cone> cones,
                   const Visit& visit) {
    if (entries_.size() < graph.nodes().size()) entries_.resize(graph.nodes().size());
    beams_.clear();
    for (const Cone& cone : cones) beams_.push_back({node, node, cone});
    for (std::size_t third = 0; third < 3 && cones.empty(); ++third)
      beams_.push_back({node, node, {Cone::thirds[third], Cone::thirds[third + 1]}});
    for (std::uint32_t next = 0; next < beams_.size(); ++next) {
      const Beam beam = beams_[next];
      // Polygons that overlap slightly could hand a cone round for ever.
      if (++entries_[beam.node].count > 1024) continue;
      visit(beam.node, beam.cone);
      for (const TileGraph::Edge& edge : graph.edges_of(graph.nodes()[beam.node])) {
        Cone cone{edge.right - eye, edge.left - eye};
        if (edge.beyond != beam.before && edge.beyond != no_poly && turn(cone.right, cone.left) > 0 &&
            cone.narrow_to(beam.cone))
          send({edge.beyond, beam.node, cone}, next);
      }
    }
    for (const Beam& beam : beams_) entries_[beam.node] = {};
    return beams_.size();
  }

 private:
  /// A cone that waits to enter a polygon.
  struct Beam {
    std::uint32_t node = 0;
    std::uint32_t before = 0;
    Cone cone;
  };
  struct Entries {
    /// The latest beam into the polygon.
    std::uint32_t beam = 0;
    std::uint32_t count = 0;
  };

  /// Joins the beam to a neighbour that waits after the one at `now`, or else adds it.
  void send(const Beam& beam, std::uint32_t now) {
    const auto meet = [](const Vec2& a, const Vec2& b) { return std::abs(turn(a, b)) < 1e-10 * glm::dot(a, b); };
    std::uint32_t& latest = entries_[beam.node].beam;
    if (latest > now) {
      Cone& waiting = beams_[latest].cone;
      const bool is_left = meet(waiting.left, beam.cone.right);
      const Cone both = is_left ? Cone{waiting.right, beam.cone.left} : Cone{beam.cone.right, waiting.left};
      if ((is_left || meet(beam.cone.left, waiting.right)) && turn(both.right, both.left) > 0) {
        waiting = both;
        return;
      }
    }
    latest = static_cast<std::uint32_t>(beams_.size());
    beams_.push_back(beam);
  }

  std::vector<Beam> beams_;
  std::vector<Entries> entries_;
};

}  // namespace underfoot
