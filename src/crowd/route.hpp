#pragma once

#include "nav/path.hpp"

namespace underfoot {

/// The turns and links of an agent's path, and how far it has come. The agent need not stay on the line between them.
struct Route {
  struct Corner {
    Vec3 at{0};
    /// From here to the end.
    float left_m = 0;
    /// 1 where it turns left and -1 where it turns right. 0 at a point that must be reached: the end, or one of a link.
    std::int8_t side = 0;
  };

  /// The first is where it began. Empty if there is no route.
  std::vector<Corner> corners;
  std::vector<Path::Leg> links;
  /// The corner that it heads for, and the first link that it has not left.
  std::uint32_t next = 0;
  std::uint32_t link = 0;
  /// The point that it was found for.
  Vec3 aim{0};
  /// It ends at the nearest place to that which can be reached.
  bool is_partial = false;

  static Route along(const Path& path, const Vec3& aim);

  [[nodiscard]] bool is_last() const { return next + 1 == corners.size(); }
  /// The link that begins at the next corner, or null.
  [[nodiscard]] const Path::Leg* link_ahead() const {
    return link < links.size() && links[link].first == next ? &links[link] : nullptr;
  }
  /// Moves `next` on past the corners that are no longer in the way from `at`, or back to one that is again.
  void follow(const Vec2& at, double look_ahead_m);
  /// How far `at` is from the line that leads to the next corner.
  [[nodiscard]] double drift_of(const Vec3& at) const;
};

}  // namespace underfoot
