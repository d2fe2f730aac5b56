#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nav/scene.hpp"

namespace underfoot {

/// How a body gets from one place to the next. The first eight are the kinds of link.
enum class Move : std::uint8_t {
  step,
  drop,
  jump,
  lift,
  jump_pad,
  teleporter,
  ladder,
  custom,
  walk,
  /// Down ground that is too steep to stand on. No path does that, but a body does.
  slide,
  swim,
  ride,
  /// It takes a key, presses a button or reaches a goal.
  touch,
};

inline Move move_of(LinkKind kind) { return static_cast<Move>(kind); }

inline std::string_view name_of(Move move) {
  constexpr std::array<std::string_view, 5> own{"walk", "slide", "swim", "ride", "touch"};
  return move < Move::walk ? name_of(static_cast<LinkKind>(move))
                           : own[static_cast<std::size_t>(move) - static_cast<std::size_t>(Move::walk)];
}

/// A way from the start, by each key and button that it needs.
struct AuditRoute {
  /// The points from `first` to `last`. Between legs the agent walks.
  struct Leg {
    Move move = Move::step;
    std::string name;
    std::size_t first = 0;
    std::size_t last = 0;
    /// The locks that are open once it has touched this, and were not before.
    std::vector<std::string> opens{};
  };

  /// Of the foot. There are none if no way is known.
  std::vector<Vec3> points;
  std::vector<Leg> legs{};
  /// Nothing until a real body has been sent along it. Then whether that got to its end, and where it did get to.
  std::optional<bool> is_proved{};
  Vec3 body_at{0};

  /// Along the points, less what teleporters skip.
  [[nodiscard]] double length_m() const;
  /// Its points, parted at each teleporter.
  [[nodiscard]] std::vector<std::vector<Vec3>> lines() const;
};

}  // namespace underfoot
