#pragma once

#include "audit/survey.hpp"

namespace underfoot {

/// Finds from which zones of one tile each mark is reached, and adds that to the survey.
class Toucher {
 public:
  Toucher(const TileBuilder& builder, const MarkList& marks, const ShutGates& shut, Survey& survey);

  /// Those that open the locks among the tile's gates, in rising order.
  [[nodiscard]] std::vector<Signal> signals_for(std::span<const std::uint32_t> gates) const;

  /// Once the survey has its zones.
  void touch_all();
  /// Adds what a body touches on an open link, and says whether that is an exit, so that it never lands.
  bool touch_along(const Link& link);

  [[nodiscard]] bool has_marks_near(const Fall& fall) const;
  /// A mark that falls has nothing to land on there. An exit may be over any pit, as the level ends before the body
  /// lands.
  void touch_over_the_gap(const Fall& fall);

 private:
  struct Spot {
    std::uint32_t zone = 0;
    Vec3 at{0};
    /// From above.
    double distance_m = 0;
  };

  /// Of each polygon in `region` the point nearest to `box`, and the nearest of those first.
  [[nodiscard]] std::vector<Spot> spots_near(const Box& box, const Box& region) const;
  /// What must have happened for the line to be clear. Nothing if it never is.
  [[nodiscard]] std::optional<std::vector<Signal>> needs_along(std::span<const Vec3> line) const;
  [[nodiscard]] bool is_over_death(const Vec3& at) const;
  /// Whether a jump from `from` through `at` can end on safe ground beyond it.
  [[nodiscard]] bool lands_past(const Vec3& from, const Vec3& at) const;
  [[nodiscard]] double leap_m() const { return stand_reach_m(agent_) + agent_.jump_distance_m; }
  [[nodiscard]] std::optional<std::vector<Signal>> reach_from_ground(const Spot& spot, const Box& box) const;
  [[nodiscard]] std::optional<std::vector<Signal>> reach_in_flight(const Spot& spot, const Box& box,
                                                                   bool needs_landing) const;

  void touch_fallen_point(std::uint32_t mark);
  void touch_box(std::uint32_t mark, const Box& box);
  void touch_by_sight(std::uint32_t mark);
  void touch_by_standing(std::uint32_t mark);
  void land(const Ride& pad);

  const TileBuilder& builder_;
  const MarkList& marks_;
  const ShutGates& shut_;
  Survey& survey_;
  const AgentProfile& agent_;
  /// For each of the tile's gates.
  std::vector<std::optional<Signal>> opened_by_;
};

}  // namespace underfoot
