#pragma once

#include <functional>
#include <span>
#include <vector>

#include "underfoot/base/math.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// An agent as a player moves it: to the very brink, off it however far down, and through the air in arcs.
struct PlayerBody {
  /// Throws an Error for a profile out of range.
  explicit PlayerBody(AgentProfile given);

  /// The highest ledge that it gets onto, with all its jumps and its grab.
  [[nodiscard]] double climb_m() const { return walker.jump_height_m; }
  /// How far its jumps carry it to a place that is so much higher. Negative if they do not get it that high.
  [[nodiscard]] double carry_m(double rise_m) const;
  /// The same to a ledge, which it may grab.
  [[nodiscard]] double reach_m(double rise_m) const { return carry_m(rise_m - profile.grab_height_m); }
  /// The most that those give, however far down it lands.
  [[nodiscard]] double longest_m() const;
  /// From its middle at a brink to where its rim is clear of that.
  [[nodiscard]] double overhang_m() const;

  /// Offers the ways that its foot can fly from the first point to the last, the plainest first, until one is taken.
  /// From above they follow the points.
  bool try_flights(std::span<const Vec3> course, const std::function<bool(std::span<const Vec3>)>& take) const;

  /// It stands upright.
  AgentProfile profile;
  /// What navigation is fitted to. It crouches, and its one jump is as high and as long as all of the profile's.
  AgentProfile walker;
};

}  // namespace underfoot
