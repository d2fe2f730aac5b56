#pragma once

#include "nav/plan.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// The directions from `right` round to `left`, less than half a turn apart.
struct Cone {
  Vec2 right{0};
  Vec2 left{0};

  [[nodiscard]] bool holds(const Vec2& direction) const {
    return turn(right, direction) >= -1e-12 && turn(direction, left) >= -1e-12;
  }
};

/// Finds all that can be walked to in a straight line, by narrowing a cone through the portals (the triangular
/// expansion of Bungiu and others, 2014).
class Sight {
 public:
  /// `treads` must outlive it.
  explicit Sight(const std::vector<Tread>& treads);

  /// Calls `visit(tread, cone)` for each tread that the cone from `spot` enters, and goes on through it if that
  /// returns true. The spot's own tread is not visited.
  template <typename Visit>
  void look(const Spot& spot, const Cone& cone, const Visit& visit) {
    eye_ = flatten(spot.at);
    enter(spot.tread, cone);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.next == starts_[frame.tread + 1]) {
        is_entered_[frame.tread] = 0;
        frames_.pop_back();
        continue;
      }
      const Door& door = doors_[frame.next++];
      Cone narrowed{door.from - eye_, door.to - eye_};
      if (is_entered_[door.beyond] != 0 || turn(narrowed.right, narrowed.left) <= 0) continue;
      if (narrow(narrowed, frame.cone) && visit(door.beyond, narrowed)) enter(door.beyond, narrowed);
    }
  }

  template <typename Visit>
  void look_round(const Spot& spot, const Visit& visit) {
    constexpr std::array<Vec2, 4> thirds{{{0.31, 0.95}, {0.67, -0.74}, {-0.98, -0.21}, {0.31, 0.95}}};
    for (std::size_t third = 0; third < 3; ++third) look(spot, {thirds[third], thirds[third + 1]}, visit);
  }

  /// During a visit: calls `visit(tread, portal)` with each portal on the way there, and the tread that it leaves.
  template <typename Visit>
  void for_each_portal_passed(const Visit& visit) const {
    for (const Frame& frame : frames_) visit(frame.tread, frame.next - 1 - starts_[frame.tread]);
  }

 private:
  /// A portal in plan. They are packed, since a search reads little else.
  struct Door {
    Vec2 from;
    Vec2 to;
    std::uint32_t beyond = 0;
  };
  struct Frame {
    std::uint32_t tread = 0;
    std::uint32_t next = 0;
    Cone cone;
  };

  /// Whether they overlap. Then `cone` is left as what they share.
  static bool narrow(Cone& cone, const Cone& other) {
    const auto is_within = [](const Vec2& direction, const Cone& wide) {
      return turn(wide.right, direction) >= 0 && turn(direction, wide.left) >= 0;
    };
    const bool keeps_right = is_within(cone.right, other);
    if (!keeps_right && !is_within(other.right, cone)) return false;
    if (!keeps_right) cone.right = other.right;
    if (turn(cone.left, other.left) < 0 || turn(other.right, cone.left) < 0) cone.left = other.left;
    return turn(cone.right, cone.left) > 1e-13;
  }

  void enter(std::uint32_t tread, const Cone& cone) {
    is_entered_[tread] = 1;
    frames_.push_back({tread, starts_[tread], cone});
  }

  std::vector<std::uint32_t> starts_;
  std::vector<Door> doors_;
  std::vector<std::uint8_t> is_entered_;
  std::vector<Frame> frames_;
  Vec2 eye_{0};
};

}  // namespace underfoot
