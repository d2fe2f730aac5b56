#pragma once

#include <array>

#include "geometry/plan.hpp"
#include "nav/nav_mesh.hpp"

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
      if (narrow(narrowed, frame.cone) && visit(door.beyond, narrowed)) enter(door.beyond, narrowed);
    }
  }

  template <typename Visit>
  void look_round(const NavPoint& spot, const Visit& visit) {
    for (std::size_t third = 0; third < 3; ++third) look(spot, {thirds[third], thirds[third + 1]}, visit);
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

  /// As `look_round`, the spot's own polygon included, but it keeps no account of the portals passed. So cones that a
  /// corner parted can join again, and on open ground that saves most of the work.
  template <typename Visit>
  void survey(const NavPoint& spot, const Visit& visit) {
    eye_ = flatten(spot.at);
    beams_.clear();
    for (std::size_t third = 0; third < 3; ++third)
      beams_.push_back({spot.poly, spot.poly, {thirds[third], thirds[third + 1]}});
    for (std::uint32_t next = 0; next < beams_.size(); ++next) {
      const Beam beam = beams_[next];
      // Polygons that overlap slightly could hand a cone round for ever.
      if (++entries_[beam.poly].count > 1024 || !visit(beam.poly, beam.cone)) continue;
      for (std::uint32_t index = starts_[beam.poly]; index < starts_[beam.poly + 1]; ++index) {
        const Door& door = doors_[index];
        Cone narrowed{door.from - eye_, door.to - eye_};
        if (door.beyond == beam.before || turn(narrowed.right, narrowed.left) <= 0 || !narrow(narrowed, beam.cone))
          continue;
        send({door.beyond, beam.poly, narrowed}, next);
      }
    }
    for (const Beam& beam : beams_) entries_[beam.poly] = {};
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

  /// A cone that waits to enter a polygon.
  struct Beam {
    std::uint32_t poly = 0;
    std::uint32_t before = 0;
    Cone cone;
  };
  struct Entries {
    /// The latest beam into the polygon.
    std::uint32_t beam = 0;
    std::uint32_t count = 0;
  };

  static constexpr std::array<Vec2, 4> thirds{{{0.31, 0.95}, {0.67, -0.74}, {-0.98, -0.21}, {0.31, 0.95}}};

  /// Joins the beam to a neighbour that waits after the one at `now`, or else adds it.
  void send(const Beam& beam, std::uint32_t now) {
    const auto meet = [](const Vec2& a, const Vec2& b) { return std::abs(turn(a, b)) < 1e-10 * glm::dot(a, b); };
    std::uint32_t& latest = entries_[beam.poly].beam;
    if (latest > now) {
      Cone& waiting = beams_[latest].cone;
      const bool is_left = meet(waiting.left, beam.cone.right);
      const Cone both = is_left ? Cone{waiting.right, beam.cone.left} : Cone{beam.cone.right, waiting.left};
      if ((is_left || meet(beam.cone.left, waiting.right)) && turn(both.right, both.left) > 0) {
        waiting = both;
        return;
      }
    }
    latest = static_cast<std::uint32_t>(beams_.size());
    beams_.push_back(beam);
  }

  /// Whether they overlap. Then `cone` is left as what they share.
  static bool narrow(Cone& cone, const Cone& other) {
    const bool keeps_right = turn(other.right, cone.right) >= 0;
    if (keeps_right ? turn(cone.right, other.left) <= 0 : turn(other.right, cone.left) <= 0) return false;
    if (!keeps_right) cone.right = other.right;
    if (turn(cone.left, other.left) < 0) cone.left = other.left;
    return turn(cone.right, cone.left) > 1e-13;
  }

  void enter(std::uint32_t poly, const Cone& cone) {
    is_entered_[poly] = 1;
    frames_.push_back({poly, starts_[poly], cone});
  }

  std::vector<std::uint32_t> starts_;
  std::vector<Door> doors_;
  std::vector<std::uint8_t> is_entered_;
  std::vector<Frame> frames_;
  std::vector<Beam> beams_;
  std::vector<Entries> entries_;
  Vec2 eye_{0};
};

}  // namespace underfoot
