#pragma once

#include "crowd/crowd_agent.hpp"

namespace underfoot {

/// What others see of an agent or a body in one tick.
struct alignas(64) Disc {
  enum class Kind : std::uint8_t { absent, standing, walking, fixed };

  /// Where it will be if nothing stops it.
  Vec2 at{0};
  float foot_m = 0;
  float top_m = 0;
  float radius_m = 0;
  glm::vec2 velocity{0};
  /// Of its wish, or zero.
  glm::vec2 heading{0};
  /// Of two that meet head on, the one with less goes first.
  float rank = 0;
  /// Zero for a body, which is its own target.
  glm::vec2 to_target{0};
  float veer = 0;
  std::int16_t priority = 0;
  Kind kind = Kind::absent;
  bool has_target = false;

  [[nodiscard]] bool is_level_with(const Disc& other) const { return foot_m < other.top_m && other.foot_m < top_m; }
};

/// Finds discs by place, on a grid that wraps round.
class DiscGrid {
 public:
  void fill(std::span<const Disc> discs);

  /// Gives the agent, whose disc has that index, those that are nearest, and more of those ahead than behind.
  /// It will look again after `period_s`.
  void find_neighbours(std::uint32_t index, float period_s, CrowdAgent& agent) const;
  /// Calls `visit` with the index of each that may be within `reach_m` of the point, and its offset from that.
  void for_each_near(const Vec2& point, float reach_m, const auto& visit) const;

 private:
  struct Entry {
    Vec2 at{0};
    float radius_m = 0;
    std::uint32_t index = 0;
  };

  [[nodiscard]] std::uint32_t wrapped(std::int64_t line) const {
    return static_cast<std::uint32_t>(line) & (side_ - 1);
  }

  std::span<const Disc> discs_;
  /// A power of two.
  std::uint32_t side_ = 1;
  double cells_a_metre_ = 1;
  float widest_m_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> cells_;
  std::vector<Entry> entries_;
  /// Those that are too large for the cells.
  std::vector<Entry> giants_;
};

void DiscGrid::for_each_near(const Vec2& point, float reach_m, const auto& visit) const {
  const auto offer = [&](const Entry& entry) { visit(entry.index, glm::vec2(entry.at - point), entry.radius_m); };
  std::ranges::for_each(giants_, offer);
  const double wide_m = reach_m + widest_m_;
  const Cell low = Cell::holding((point - wide_m) * cells_a_metre_, 1);
  const Cell high = Cell::holding((point + wide_m) * cells_a_metre_, 1);
  const std::uint32_t first = wrapped(low.column);
  const auto columns = static_cast<std::uint32_t>(std::min<std::int64_t>(high.column - low.column + 1, side_));
  for (std::int64_t row = low.row; row <= std::min<std::int64_t>(high.row, low.row + side_ - 1); ++row) {
    const std::uint32_t* starts = &starts_[std::size_t{wrapped(row)} * side_];
    for (std::uint32_t at = starts[first]; at < starts[std::min(first + columns, side_)]; ++at) offer(entries_[at]);
    if (first + columns <= side_) continue;
    for (std::uint32_t at = starts[0]; at < starts[first + columns - side_]; ++at) offer(entries_[at]);
  }
}

}  // namespace underfoot
