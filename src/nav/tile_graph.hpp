#pragma once

#include <unordered_map>

#include "nav/portals.hpp"
#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

/// The polygons of the tiles that questions have come to, in flat arrays, joined across the tiles' sides.
class TileGraph {
 public:
  struct Edge {
    /// As seen by one who leaves over it.
    Vec2 right{0};
    Vec2 left{0};
    /// Of the higher floor, at those two.
    std::array<float, 2> heights_m{};
    /// From above, and in space.
    std::array<float, 2> lengths_m{};
    /// `no_poly` if it leads into a tile that is not built.
    std::uint32_t beyond = 0;
    /// Of its right end, and this ^ 1 of its left. The edge that leads back has the same two.
    std::uint32_t right_number = 0;
    /// Whether a shortest path may turn at its right and its left end.
    std::array<bool, 2> turns{};

    /// That share of the way from right to left.
    [[nodiscard]] Vec3 at(double share) const {
      const Vec2 point = glm::mix(right, left, share);
      return {point.x, heights_m[0] + (heights_m[1] - heights_m[0]) * share, point.y};
    }
  };

  /// A link, with the polygon that it ends on.
  struct Jump {
    const Link* link = nullptr;
    Vec3 end{0};
    double length_m = 0;
    std::uint32_t from = 0;
    /// `no_poly` in a tile that is not built.
    std::uint32_t to = 0;
    /// Another that ends on the same polygon.
    std::uint32_t next_arrival = no_poly;
  };

  struct Node {
    const NavTile* tile = nullptr;
    /// In its tile.
    std::uint32_t poly = 0;
    float cost = 1;
    bool has_gates = false;
    /// Its edges and jumps are found when they are first asked for.
    std::uint32_t first_edge = no_poly;
    std::uint32_t last_edge = 0;
    std::uint32_t first_jump = 0;
    std::uint32_t last_jump = 0;
    /// A jump that ends on it. They are all known only after `join_arrivals`.
    std::uint32_t first_arrival = no_poly;

    [[nodiscard]] const NavPolygon& polygon() const { return tile->mesh.polys[poly]; }
  };

  /// Both must outlive its use. With `keeps`, it is the mesh that it has had all along.
  void use(const TiledNavMesh& mesh, const ShutGates& shut, bool keeps);
  [[nodiscard]] const TiledNavMesh& mesh() const { return *mesh_; }
  [[nodiscard]] const ShutGates& shut() const { return *shut_; }

  std::uint32_t number_of(const NavPlace& place) { return first_of(*place.tile) + place.spot.poly; }
  /// Of the tile's first polygon.
  std::uint32_t first_of(const NavTile& tile);
  /// The same, or `no_poly` if it has not come to the tile.
  [[nodiscard]] std::uint32_t known_first_of(const NavTile& tile) const;

  /// Finds the polygon's edges if it has none yet, which may add nodes, edges and jumps.
  const Node& joined(std::uint32_t number) {
    if (nodes_[number].first_edge == no_poly) join(number);
    return nodes_[number];
  }
  /// For a graph that is joined throughout.
  [[nodiscard]] const Node& joined(std::uint32_t number) const { return nodes_[number]; }
  /// Calls `visit` with each polygon that an edge or a jump leads to, whatever is shut. It must not change the graph.
  void for_each_next(std::uint32_t number, const auto& visit) {
    const Node& node = joined(number);
    for (const Edge& edge : edges_of(node)) visit(edge.beyond);
    for (std::uint32_t jump = node.first_jump; jump < node.last_jump; ++jump) visit(jumps_[jump].to);
  }
  /// Finds the jumps that end on the polygon. Returns false if a tile that is not built may have more.
  bool join_arrivals(std::uint32_t number);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  [[nodiscard]] const std::vector<Jump>& jumps() const { return jumps_; }
  [[nodiscard]] std::span<const Edge> edges_of(const Node& node) const {
    return {edges_.data() + node.first_edge, node.last_edge - node.first_edge};
  }
  [[nodiscard]] std::uint32_t end_count() const { return end_count_; }
  [[nodiscard]] NavPlace place_on(std::uint32_t number, const Vec3& point) const;

  [[nodiscard]] bool is_barred(std::uint32_t number) const {
    const Node& node = nodes_[number];
    return node.has_gates && node.tile->is_barred(node.polygon().gates, *shut_);
  }
  [[nodiscard]] bool is_barred(const Jump& jump) const {
    return !shut_->empty() && (nodes_[jump.from].tile->is_barred(jump.link->gates, *shut_) || is_barred(jump.from) ||
                               (jump.to != no_poly && is_barred(jump.to)));
  }
  /// Adds the stretches round a joined polygon that lead nowhere, or to a shut gate.
  void add_borders(std::uint32_t number, std::vector<Border>& borders) const;

 private:
  struct Known {
    std::uint32_t first = 0;
    /// What `join_arrivals` found, once it has been asked.
    std::optional<bool> has_all_arrivals{};
  };

  void join(std::uint32_t number);
  void cross(std::uint32_t number, const Exit& exit);
  void add_edge(std::uint32_t from, const Vec3& right, const Vec3& left, std::uint32_t beyond,
                std::array<bool, 2> turns);
  void add_jump(std::uint32_t from, const Link& link);
  bool join_links_near(const Rect& entrances, const Rect& exits);

  const TiledNavMesh* mesh_ = nullptr;
  const ShutGates* shut_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Jump> jumps_;
  std::unordered_map<const NavTile*, Known> tiles_;
  std::uint32_t end_count_ = 0;
};

}  // namespace underfoot
