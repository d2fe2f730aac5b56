#pragma once

#include "nav/corridor.hpp"
#include "nav/tile_graph.hpp"

namespace underfoot {

/// Finds the cheapest ways over polygons that have costs, to within a percent or two. It keeps its working memory.
class CostSearch {
 public:
  /// Whether there is a way. It is then in `corridor`. It sets `meets_unbuilt` if an unbuilt tile may have a cheaper.
  /// With a `haste` over 1 it looks at far less ground, and the way may cost that many times the least (Pohl, 1970).
  bool find(TileGraph& graph, const NavPlace& start, const NavPlace& end, double haste, Corridor& corridor,
            bool& meets_unbuilt);

  /// Spreads backward from the targets, over all ground from which one of them costs at most `most`.
  void spread_from(TileGraph& graph, std::span<const std::optional<NavPlace>> targets, double most);

  struct Way {
    double cost = infinity;
    /// Where it first turns, or ends.
    Vec3 next{0};
    std::uint32_t target = no_poly;
  };
  /// After `spread_from`: the cheapest way to any target from a point on that polygon.
  [[nodiscard]] Way way_from(std::uint32_t node, const Vec3& point);

  enum class Direction : std::uint8_t { forward, backward };
  /// Spreads from the place, or back to it, without leaving those tiles. False if it met one that is not built.
  bool spread_within(TileGraph& graph, const NavPlace& place, Direction direction, const CellBlock& tiles);
  /// After that: what the way costs, or infinity. If it spread forward, it can give the way too.
  double cost_at(const NavPlace& place, Corridor* corridor = nullptr);

  /// Whether its memory is worth freeing.
  [[nodiscard]] bool is_large() const { return labels_.capacity() > 300'000; }

 private:
  /// The cheapest known way to one point of an edge, to a link's end or to where the search began.
  struct Label {
    Vec3 at{0};
    double cost = infinity;
    /// Its last turn. It is `no_poly` where no straight line can go on from there.
    std::uint32_t anchor = no_poly;
    /// The directions from the anchor that pass all portals since.
    Vec2 right{0};
    Vec2 left{0};
    std::uint32_t before = no_poly;
    /// The polygon that it enters, by an edge or a jump.
    std::uint32_t node = no_poly;
    std::uint32_t edge = no_poly;
    std::uint32_t jump = no_poly;
    std::uint32_t source = 0;
    /// The one that was settled on the same polygon before it.
    std::uint32_t sibling = no_poly;
    bool is_settled = false;
  };
  /// An index that counts only in the search of that number.
  struct Slot {
    std::uint64_t search = 0;
    std::uint32_t index = no_poly;
  };

  void begin(TileGraph& graph, Direction direction);
  void add_source(const NavPlace& place, std::uint32_t source);
  /// Settles the cheapest label, and returns it. `no_poly` if all that are left cost more than `most`.
  std::uint32_t settle_next(double most);
  void cross(std::uint32_t from, std::uint32_t edge);
  void take_jump(std::uint32_t from, std::uint32_t number);
  void push(std::uint32_t index);
  /// The label from which the way through `from` goes straight to a point on its polygon.
  [[nodiscard]] std::uint32_t last_turn(std::uint32_t from, const Vec3& point) const;
  [[nodiscard]] double cost_to(std::uint32_t from, const Vec3& point) const;
  /// The least cost to the point, and the label that gives it.
  [[nodiscard]] std::pair<double, std::uint32_t> cheapest_on(std::uint32_t node, const Vec3& point) const;
  /// Whether a straight line from the point leads there over ground of one cost.
  bool sees(std::uint32_t node, const Vec3& point, const Label& label);
  Slot& slot_of(std::vector<Slot>& slots, std::uint32_t number) const;
  void trace(std::uint32_t last, Corridor& corridor) const;

  TileGraph* graph_ = nullptr;
  std::vector<Label> labels_;
  std::vector<std::pair<double, std::uint32_t>> queue_;
  /// The first label of each edge, the label of each jump, and the latest that was settled on each polygon.
  std::vector<Slot> edges_;
  std::vector<Slot> jumps_;
  std::vector<Slot> nodes_;
  Corridor walked_;
  std::uint64_t search_ = 0;
  bool is_forward_ = true;
  std::optional<Vec3> goal_;
  std::optional<CellBlock> within_;
  /// No teleporter ends nearer to the goal than this.
  double after_teleporter_m_ = infinity;
  /// What the estimate counts for a metre that is left.
  double left_cost_ = 0;
  double spacing_m_ = 0;
  double most_ = infinity;
  bool meets_unbuilt_ = false;
};

}  // namespace underfoot
