#pragma once

#include "nav/nav_mesh.hpp"

namespace underfoot {

struct Path {
  enum class Outcome : std::uint8_t {
    found,
    start_off_ground,
    end_off_ground,
    both_off_ground,
    not_connected,
    /// There may be a way through tiles that are not built.
    not_built,
    /// There may be a longer way than was asked for.
    too_long,
  };
  /// The points from `first` to `last` are a link's.
  struct Leg {
    LinkKind kind = LinkKind::step;
    std::string name;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  Outcome outcome = Outcome::found;
  /// Of the foot: at both ends, at each turn, where the ground steps or bends, and along each link.
  std::vector<Vec3> points;
  std::vector<Leg> links;
  /// Along the points, less what teleporters skip.
  double length_m = 0;
  /// Tiles that are not built might give another answer.
  bool meets_unbuilt = false;
  /// The key of the platform that all of it is on, or 0.
  std::uint64_t platform = 0;

  /// Sets `length_m`.
  void measure();
  /// Adds one that begins where this ends.
  void append(const Path& other);

  /// The end cannot be reached, and the points lead to the nearest place that can.
  [[nodiscard]] bool is_partial() const { return outcome != Outcome::found && !points.empty(); }
};

/// Why there is no path, as a sentence without its full stop. Empty for `found`.
std::string_view reason_of(Path::Outcome outcome);

}  // namespace underfoot
