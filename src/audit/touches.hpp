#pragma once

#include "audit/survey.hpp"

namespace underfoot {

/// Finds from which zones of one tile each mark is reached, and adds that to the survey.
class Toucher {
 public:
  Toucher(const Site& site, Survey& survey)
      : site_(site), body_(site.body), marks_(site.marks), survey_(survey), agent_(survey.tile.mesh.agent) {}

  /// Once the survey has its zones.
  void touch_all();
  /// Adds what a body touches on the way of an open link.
  void touch_along(const Way& link);

 private:
  struct Spot {
    std::uint32_t zone = 0;
    Vec3 at{0};
    /// From above.
    double distance_m = 0;
  };

  /// Of each polygon in `region` the point nearest to `box`, and the nearest of those first.
  [[nodiscard]] std::vector<Spot> spots_near(const Box& box, const Box& region) const;
  /// Where the foot of the body is while that touches the box.
  [[nodiscard]] Box feet_touching(const Box& box) const;
  [[nodiscard]] bool is_over_death(const Vec3& at) const;
  /// Whether a jump from `from` through `at` carries the body as far as `to`.
  [[nodiscard]] bool flies_on(const Vec3& from, const Vec3& at, const Vec3& to) const;
  [[nodiscard]] bool steers_back(const Vec3& from, const Vec3& at) const;
  /// Whether a jump from `from` through `at` can end on safe ground beyond it.
  [[nodiscard]] bool lands_past(const Vec3& from, const Vec3& at) const;
  [[nodiscard]] double leap_m() const { return stand_reach_m(agent_) + body_.longest_m(); }
  [[nodiscard]] std::optional<Touch> reach_from_ground(const Spot& spot, const Box& box) const;
  [[nodiscard]] std::optional<Touch> reach_in_flight(const Spot& spot, const Box& box, bool needs_landing) const;

  void touch_fallen(std::uint32_t mark, const Box& box);
  void touch_fallen_point(std::uint32_t mark, const Vec3& foot);
  /// Adds a touch on a way that may end in another tile. False unless it ends on ground in this one.
  bool add_landed(Way way, std::uint32_t mark, double distance_m);
  /// The flight, and on from there down to `floor`, from which it slides to `rest`. Nothing if that is barred.
  [[nodiscard]] std::optional<Way> way_down(const Touch& flight, const Vec3& floor, const Vec3& rest) const;
  /// Adds a touch in flight once for each zone where the body can come down after it. False if this tile has none.
  bool add_landings(const Touch& flight);
  void touch_box(std::uint32_t mark, const Box& box);
  void touch_by_sight(std::uint32_t mark);
  void touch_by_standing(std::uint32_t mark);
  /// The marks that hang in a foot's way.
  [[nodiscard]] std::vector<std::uint32_t> marks_along(std::span<const Vec3> way) const;
  /// Ends the way where the body dies on it. False if it lives.
  bool cut_at_death(std::vector<Vec3>& way) const;
  void drop(const Ride& teleporter);
  void fly_by(const Ride& ride, std::span<const Vec3> way);
  void land(const Ride& pad);
  void steer(std::uint32_t mark, std::vector<Vec3> flight, const std::vector<Signal>& to_fly);

  const Site& site_;
  const PlayerBody& body_;
  const MarkList& marks_;
  Survey& survey_;
  const AgentProfile& agent_;
};

}  // namespace underfoot
