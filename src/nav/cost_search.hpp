#pragma once

#include <utility>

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

  /// The same a step at a time: it begins, and then takes steps until it has taken so many. False if it ran out of
  /// them.
  void begin_from(TileGraph& graph, const NavPlace& target);
  bool spread_until(std::uint32_t steps);
  /// After that: the way from the place to the target, if the first `steps` steps have made sure of it.
  bool trace_from(const NavPlace& place, std::uint32_t steps, Corridor& corridor);

  /// Spreads forward from the place, without leaving those tiles.
  void spread_within(TileGraph& graph, const NavPlace& place, const CellBlock& tiles);
  /// After that: the way to a place, and what it costs, which is infinite if there is none.
  double trace_to(const NavPlace& place, Corridor& corridor);

  /// The steps that it has taken since this was last called.
  std::size_t take_work() { return std::exchange(work_, 0); }
  /// Whether its memory is worth freeing.
  [[nodiscard]] bool is_large() const { return labels_.capacity() > 300'000; }

 private:
  enum class Direction : std::uint8_t { forward, backward };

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
    /// How many were settled before it.
    std::uint32_t order = no_poly;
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
  [[nodiscard]] std::pair<double, std::uint32_t> cheapest_on(std::uint32_t node, const Vec3& point,
                                                             std::uint32_t steps = no_poly) const;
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
  /// The labels that are settled, in that order.
  std::vector<std::uint32_t> settled_;
  Corridor walked_;
  std::uint64_t search_ = 0;
  std::size_t work_ = 0;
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
