#pragma once

#include <optional>

#include "island/columns.hpp"
#include "island/finalize.hpp"

namespace underfoot {

/// The air that a hull takes in, weighed by how much a player would notice.
struct Misfit {
  /// In cubic metres, weighted.
  double cost = 0;
  /// Whether the hull is within the tolerances.
  bool is_small = true;
  /// The middle of the cost, the level direction along which it is most spread, and the worst place.
  Vec3 middle{0};
  Vec3 spread{1, 0, 0};
  Vec3 worst{0};
};

/// Compares hulls that lie within some bounds with the island there.
class Gauge {
 public:
  Gauge(const Columns& columns, const Box& bounds, double tolerance_m);

  [[nodiscard]] Misfit misfit_of(const Mesh& hull) const;
  /// The walkable ground that `whole` reaches and `reduced` sinks below by more than the tolerance, in square metres.
  [[nodiscard]] double ground_lost(const Mesh& whole, const Mesh& reduced) const;
  /// Raises each walkable crossing's entry in `excess` to how far the hull's top is over it. Adds the floor that
  /// the hull strays or blocks to `fit`.
  void cover(const Mesh& hull, std::span<float> excess, HullFit& fit) const;

 private:
  /// What one line of a hull takes of one stretch of air: where, and at what cost.
  struct Intrusion {
    float height = 0;
    float tolerances = 0;
    bool is_fault = false;
  };

  [[nodiscard]] Intrusion over_ground(float ground, const Span& overlap) const;
  [[nodiscard]] Intrusion in_air(const glm::ivec2& line, const Span& overlap, bool has_floor, bool is_top) const;
  /// A hull on the lines under it, and on one more all round.
  struct Spans {
    ColumnBlock block;
    Grid<Span> lines;
  };

  [[nodiscard]] Spans spans_under(const Mesh& hull) const;
  /// Calls `visit` with each line that meets the hull, its place in the window and its span.
  template <typename Visit>
  void for_each_span(const Spans& spans, const Visit& visit) const;
  /// An upright sheet can stand between the lines and yet wall a tunnel off. This calls `visit` with each patch of one
  /// that is in the air: the line beside it that is nearest to rock, its heights, whether a floor is under it, and its
  /// area.
  template <typename Visit>
  void for_each_sheet(const Mesh& hull, const Spans& spans, const Visit& visit) const;
  /// Of the four lines round a point, the nearest to rock. Nothing if the hull is on one of them at that height.
  [[nodiscard]] std::optional<glm::ivec2> line_past(const Vec3& point, const Spans& spans) const;
  /// How far, up or down, a point in the air is from the island in its own line or one a stride away.
  [[nodiscard]] float clearance(const glm::ivec2& line, float height) const;
  /// The greater clearance of the bottom and the middle of a stretch of air.
  [[nodiscard]] float deepest_in_air(const glm::ivec2& line, const Span& air) const;

  const Columns* columns_;
  /// How many lines a hull may stand off a wall.
  int stride_;
  ColumnBlock block_;
  Grid<std::span<const Crossing>> lines_;
  float tolerance_;
};

HullFit measure_fit(const Columns& columns, std::span<const Mesh> hulls, double tolerance_m);

}  // namespace underfoot
