#pragma once

#include <glm/ext/vector_float2.hpp>

#include "terrain/layers/underlay.hpp"

namespace underfoot {

/// Finds a trail's way over a coarse copy of the ground, by A* with moves in 32 directions, after Galin, Peytavie,
/// Maréchal and Guérin, "Procedural Generation of Roads" (2010).
class Router {
 public:
  /// `grade` is the rise per metre, and `bed_m` is half the width. Throws an Error if water or holes part the ends.
  Router(Underlay& ground, const Vec2& from, const Vec2& to, double grade, double bed_m);

  /// The corners of the cheapest way that keeps to that share of the grade wherever it can. It has at least two.
  [[nodiscard]] std::vector<LayerPoint> find(double grade_share) const;

 private:
  struct Node {
    float height_m = 0;
    /// What a metre costs here, beyond its length. Infinite where there is no way.
    float toll = 0;
    /// Uphill.
    glm::vec2 rise{0};
  };

  /// The cheapest way to a node with the hill on one side. Keeping one for each side lets a way turn back above itself.
  struct Label {
    double cost = infinity;
    /// How far it is over the ground there, since it cannot always follow that.
    double fill_m = 0;
    int before = -1;
    std::int8_t move = -1;
    bool is_done = false;
  };

  void read(Underlay& ground, double margin_m);
  [[nodiscard]] int node_near(const Vec2& point) const;
  [[nodiscard]] bool are_ends_joined() const;
  /// Fills in two labels for each node, and returns the index of the goal's.
  int search(double grade, std::vector<Label>& labels) const;

  Vec2 from_;
  Vec2 to_;
  double grade_;
  double bed_m_;
  /// They have a border with no way, as wide as the longest move.
  Grid<Node> nodes_;
  Vec2 origin_m_{0};
  Vec2 cell_m_{1};
};

}  // namespace underfoot
