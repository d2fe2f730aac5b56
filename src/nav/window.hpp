#pragma once

#include <array>

#include "geometry/plan.hpp"

namespace underfoot {

/// A way's length from above, and in space with each stretch between two turns taken as straight. Paths are the
/// shortest in space. Only from above is a part of a shortest way sure to be one too, so a search keeps what is best by
/// either.
using Lengths = Vec2;

inline Lengths lengths_between(const Vec3& from, const Vec3& to) {
  const double squared = length_squared(flatten(to - from));
  return {std::sqrt(squared), std::sqrt(squared + (to.y - from.y) * (to.y - from.y))};
}

inline bool is_longer_by_both(const Lengths& one, const Lengths& other) { return one.x > other.x && one.y > other.y; }
inline bool is_longer_by_either(const Lengths& one, const Lengths& other) { return one.x > other.x || one.y > other.y; }

/// The stretch of an edge that can be seen from a path's last turn.
struct Window {
  /// The last turn, and the path's lengths up to it.
  Vec3 root{0};
  Lengths root_m{0};
  /// The stretch's right and left end, as seen from the root, and the path's lengths up to each.
  std::array<Vec3, 2> ends{};
  std::array<Lengths, 2> ends_m{};
  /// The root is on the edge, and sees all of the polygon beyond.
  bool is_whole = false;

  static Window at(const Vec3& point, const Lengths& reached_m) {
    return {point, reached_m, {point, point}, {reached_m, reached_m}, true};
  }

  static Window of(Vec3 root, Lengths root_m, const Vec3& right, const Vec3& left) {
    const double area = turn(flatten(right - root), flatten(left - root));
    const bool is_whole = area <= 0 || area * area <= 1e-12 * length_squared(flatten(left - right));
    if (is_whole) {
      Vec3 nearest = glm::mix(right, left, share_nearest(right, left, root));
      if (plan_distance(nearest, root) < 4 * seam_m) nearest.y = root.y;
      root_m += lengths_between(root, nearest);
      root = nearest;
    }
    return {root,
            root_m,
            {right, left},
            {root_m + lengths_between(root, right), root_m + lengths_between(root, left)},
            is_whole};
  }

  [[nodiscard]] Lengths straight_to(const Vec3& point) const { return root_m + lengths_between(root, point); }

  /// Of the shortest way through it to a point on the polygon beyond.
  [[nodiscard]] Lengths lengths_to(const Vec3& point) const {
    const int end = end_hiding(flatten(point));
    return end < 0 ? straight_to(point) : ends_m[end] + lengths_between(ends[end], point);
  }

  /// Where the way through it to a point further on turns, if that is on its edge.
  [[nodiscard]] std::optional<Vec2> turn_toward(const Vec2& point) const {
    const int end = end_hiding(point);
    if (is_whole) return flatten(root);
    return end >= 0 ? std::optional(flatten(ends[end])) : std::nullopt;
  }

  /// No way through it to `goal` is shorter from above than this, counted from the root.
  [[nodiscard]] double least_from_root(Vec2 goal) const {
    const Vec2 normal(ends[1].z - ends[0].z, ends[0].x - ends[1].x);
    // A goal on the root's side is reached by turning back at the edge, which is as far as its mirror image.
    const double side = glm::dot(goal - flatten(ends[0]), normal);
    if (!is_whole && side * glm::dot(flatten(root - ends[0]), normal) > 0)
      goal -= normal * (2 * side / length_squared(normal));
    const int end = end_hiding(goal);
    return end < 0 ? glm::distance(flatten(root), goal)
                   : ends_m[end].x - root_m.x + glm::distance(flatten(ends[end]), goal);
  }

  /// Whether it comes as soon to every point of `other`, whose stretch lies within its own.
  [[nodiscard]] bool covers(const Window& other) const {
    constexpr double tie_m = 1e-6;
    if (is_longer_by_either(straight_to(other.ends[0]), other.ends_m[0] + tie_m) ||
        is_longer_by_either(straight_to(other.ends[1]), other.ends_m[1] + tie_m))
      return false;
    // Between the ends the two differ most where they are in line.
    const Vec2 line = flatten(other.root - root);
    const double share = turn(line, flatten(root - other.ends[0])) / turn(line, flatten(other.ends[1] - other.ends[0]));
    if (!(share > 0 && share < 1)) return true;
    const Vec3 point = glm::mix(other.ends[0], other.ends[1], share);
    return !is_longer_by_either(straight_to(point), other.straight_to(point) + tie_m);
  }

  /// The shares of a further edge of the polygon beyond that are in sight. Those before are hidden behind the right
  /// end, and those after behind the left.
  [[nodiscard]] Range in_sight(const Vec2& right, const Vec2& left) const {
    if (is_whole) return {0, 1};
    const Vec2 to_right = right - flatten(root);
    const Vec2 to_left = left - flatten(root);
    const Range inside_right{turn(flatten(ends[0] - root), to_right), turn(flatten(ends[0] - root), to_left)};
    if (inside_right.high <= 0) return {1, 1};
    const Range inside_left{turn(to_right, flatten(ends[1] - root)), turn(to_left, flatten(ends[1] - root))};
    if (inside_left.low <= 0) return {0, 0};
    return {inside_right.low < 0 ? inside_right.low / (inside_right.low - inside_right.high) : 0,
            inside_left.high < 0 ? inside_left.low / (inside_left.low - inside_left.high) : 1};
  }

  /// Whether the point is on the line of sight past that end.
  [[nodiscard]] bool grazes(std::size_t end, const Vec2& point) const {
    const Vec2 sight = flatten(ends[end] - root);
    const double area = turn(sight, point - flatten(root));
    return area * area < 1e-12 * length_squared(sight) && glm::dot(sight, point - flatten(root)) > 0;
  }

 private:
  /// Which of the ends is in the way from the root to the point, or -1.
  [[nodiscard]] int end_hiding(const Vec2& point) const {
    if (is_whole) return -1;
    if (turn(flatten(ends[0] - root), point - flatten(root)) < 0) return 0;
    return turn(point - flatten(root), flatten(ends[1] - root)) < 0 ? 1 : -1;
  }
};

}  // namespace underfoot
