#pragma once

#include <algorithm>
#include <cassert>
#include <map>
#include <span>
#include <vector>

#include "nav/tiled_level.hpp"
#include "world/stream.hpp"

namespace underfoot {

/// A stream's tiles round its viewers, each with what the stream has `Kept` about it. Following the viewers takes time
/// in proportion to their number, since each looks only at the tiles near itself.
template <typename Kept>
class TileSet {
 public:
  enum class Status : std::uint8_t { stale, waiting, current };

  struct Tile {
    Kept kept{};
    Status status = Status::stale;
    /// Those that are near enough to keep it.
    std::vector<Vec2> viewers;
    /// To the nearest of them. See `unawaited_m`.
    double distance_m = infinity;
  };
  using Entry = std::pair<const Cell, Tile>;

  explicit TileSet(const TileGrid& grid = {}) : grid_(grid) {}

  [[nodiscard]] const TileGrid& grid() const { return grid_; }
  std::map<Cell, Tile>& tiles() { return tiles_; }

  /// Holds the tiles within `bounds` and within `range_of` a viewer, and makes stale those that touch `touched` or were
  /// waiting. A tile stays for `slack_m` more, so that a viewer who paces along a border does not make it again and
  /// again. After that it is given to `drop`, which returns whether it may go.
  template <typename RangeOf, typename Drop>
  void follow(std::span<const Viewer> viewers, const RangeOf& range_of, double slack_m, const Rect& bounds,
              std::span<const Rect> touched, const Drop& drop) {
    for (auto& [cell, tile] : tiles_) {
      tile.viewers.clear();
      tile.distance_m = 2 * unawaited_m;
    }
    for (const Viewer& viewer : viewers) add(viewer, range_of(viewer), slack_m, bounds);
    stale_.clear();
    waiting_ = {};
    for (auto at = tiles_.begin(); at != tiles_.end();) {
      Tile& tile = at->second;
      if (tile.viewers.empty() && drop(*at)) {
        at = tiles_.erase(at);
        continue;
      }
      const Rect own = grid_.bounds(at->first);
      if (tile.status == Status::waiting ||
          std::ranges::any_of(touched, [&](const Rect& rect) { return rect.touches(own); }))
        tile.status = Status::stale;
      if (tile.status == Status::stale) stale_.push_back(&*at);
      ++at;
    }
    std::ranges::stable_sort(stale_, std::greater(), [](const Entry* entry) { return entry->second.distance_m; });
  }

  /// The nearest stale tiles, which now count as current.
  std::vector<Entry*> take(std::size_t count) {
    std::vector<Entry*> taken;
    for (; taken.size() < count && !stale_.empty(); stale_.pop_back())
      taken.emplace_back(stale_.back())->second.status = Status::current;
    return taken;
  }

  /// The tile that was taken could not be made yet. The next `follow` makes it stale again.
  void put_off(Tile& tile) {
    assert(tile.status == Status::current);
    tile.status = Status::waiting;
    waiting_.add({1, infinity, tile.distance_m});
  }

  [[nodiscard]] Backlog backlog() const {
    Backlog backlog{stale_.size(), stale_.empty() ? infinity : stale_.back()->second.distance_m};
    backlog.add(waiting_);
    return backlog;
  }

 private:
  void add(const Viewer& viewer, double range_m, double slack_m, const Rect& bounds) {
    const Vec2 at = flatten(viewer.at);
    const CellBlock block = grid_.covering(Rect::around(at, range_m + slack_m).clipped(bounds));
    for (std::size_t index = 0; index < block.count(); ++index) {
      const double distance_m = grid_.bounds(block[index]).distance_to(at);
      const bool is_in_range = distance_m <= range_m;
      const auto found = is_in_range ? tiles_.try_emplace(block[index]).first : tiles_.find(block[index]);
      if (found == tiles_.end() || distance_m > range_m + slack_m) continue;
      Tile& tile = found->second;
      tile.viewers.push_back(at);
      const bool is_awaited = is_in_range && viewer.wants == Viewer::Wants::solids_first;
      tile.distance_m = std::min(tile.distance_m, distance_m + (is_awaited ? 0 : unawaited_m));
    }
  }

  TileGrid grid_;
  std::map<Cell, Tile> tiles_;
  /// The nearest is the last.
  std::vector<Entry*> stale_;
  Backlog waiting_;
};

}  // namespace underfoot
