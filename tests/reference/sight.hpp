#pragma once

#include <array>

#include "nav/visibility.hpp"

namespace underfoot::test {

/// Finds all that can be walked to in a straight line, one cone at a time.
class Sight {
 public:
  explicit Sight(const std::vector<NavPolygon>& polys);

  /// Calls `visit(poly, cone)` for each polygon that the cone from `spot` enters, and goes on through it if that
  /// returns true. The spot's own polygon is not visited.
  template <typename Visit>
  void look(const NavPoint& spot, const Cone& cone, const Visit& visit) {
    eye_ = flatten(spot.at);
    enter(spot.poly, cone);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.next == starts_[frame.poly + 1]) {
        is_entered_[frame.poly] = 0;
        frames_.pop_back();
        continue;
      }
      const Door& door = doors_[frame.next++];
      Cone narrowed{door.from - eye_, door.to - eye_};
      if (is_entered_[door.beyond] != 0 || turn(narrowed.right, narrowed.left) <= 0) continue;
      if (narrowed.narrow_to(frame.cone) && visit(door.beyond, narrowed)) enter(door.beyond, narrowed);
    }
  }

  template <typename Visit>
  void look_round(const NavPoint& spot, const Visit& visit) {
    for (std::size_t third = 0; third < 3; ++third) look(spot, {Cone::thirds[third], Cone::thirds[third + 1]}, visit);
  }

  /// As `look` along one line. It visits only `to`'s polygon, and returns whether it came there.
  template <typename Accepts, typename Visit>
  bool look_at(const NavPoint& from, const NavPoint& to, const Accepts& accepts, const Visit& visit) {
    const Vec2 along = flatten(to.at - from.at);
    const Vec2 aside = Vec2(along.y, -along.x) * 1e-7;
    bool has_arrived = from.poly == to.poly;
    if (has_arrived) return true;
    look(from, {along - aside, along + aside}, [&](std::uint32_t poly, const Cone& /*cone*/) {
      if (has_arrived || !accepts(poly)) return false;
      has_arrived = poly == to.poly;
      if (has_arrived) visit();
      return !has_arrived;
    });
    return has_arrived;
  }

  /// During a visit: calls `visit(poly, portal)` with each portal on the way there, and the polygon that it leaves.
  template <typename Visit>
  void for_each_portal_passed(const Visit& visit) const {
    for (const Frame& frame : frames_) visit(frame.poly, frame.next - 1 - starts_[frame.poly]);
  }

 private:
  /// A portal in plan. They are packed, since a search reads little else.
  struct Door {
    Vec2 from;
    Vec2 to;
    std::uint32_t beyond = 0;
  };
  struct Frame {
    std::uint32_t poly = 0;
    std::uint32_t next = 0;
    Cone cone;
  };

  void enter(std::uint32_t poly, const Cone& cone) {
    is_entered_[poly] = 1;
    frames_.push_back({poly, starts_[poly], cone});
  }

  std::vector<std::uint32_t> starts_;
  std::vector<Door> doors_;
  std::vector<std::uint8_t> is_entered_;
  std::vector<Frame> frames_;
  Vec2 eye_{0};
};

}  // namespace underfoot::test
