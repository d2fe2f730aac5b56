#pragma once

#include <map>
#include <span>
#include <vector>

#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

inline double distance_to_nearest(std::span<const Vec2> viewers, const Rect& region) {
  double nearest = infinity;
  for (const Vec2& viewer : viewers) nearest = std::min(nearest, region.distance_to(viewer));
  return nearest;
}

/// One class's cells round the viewers, each with its placements and what its user `Kept` about them.
template <typename Kept>
class CellLayer {
 public:
  struct Entry {
    std::vector<Placement> placements;
    /// The placements differ from those last seen. The user clears it.
    bool changed = false;
    /// It has no placements now, and goes at the next update.
    bool leaving = false;
    /// Its ground had open questions, so it is worked out again at the next update.
    bool waiting = false;
    Kept kept;
  };

  CellLayer(std::size_t piece_class, double size_m) : piece_class_(piece_class), size_m_(size_m) {}

  /// Holds the cells within `range_m` of a viewer, and works out those that are new or touch `invalid`.
  void update(const Scatter& scatter, std::span<const Vec2> viewers, double range_m, std::span<const Rect> invalid,
              unsigned threads, Progress& progress) {
    std::erase_if(cells_, [](const auto& item) { return item.second.leaving; });
    std::vector<std::pair<Rect, Entry*>> work;
    for (auto& [cell, entry] : cells_) {
      const Rect bounds = cell.bounds(size_m_);
      // The slack keeps a viewer who paces along a border from rebuilding the same cells.
      if (distance_to_nearest(viewers, bounds) > range_m + size_m_ / 4) {
        entry = {.changed = true, .leaving = true, .kept = std::move(entry.kept)};
      } else if (entry.waiting ||
                 std::ranges::any_of(invalid, [&](const Rect& region) { return region.touches(bounds); })) {
        work.emplace_back(bounds, &entry);
      }
    }
    for (const Vec2& viewer : viewers) {
      const Rect in_range = Rect::around(viewer, range_m).clipped(scatter.surface().bounds().grown(1));
      const CellBlock block = CellBlock::covering(in_range, size_m_);
      for (std::size_t index = 0; index < block.count(); ++index) {
        const Rect bounds = block[index].bounds(size_m_);
        if (bounds.distance_to(viewer) > range_m) continue;
        const auto [added, is_new] = cells_.try_emplace(block[index]);
        if (is_new) work.emplace_back(bounds, &added->second);
      }
    }
    progress.begin("streaming", work.size());
    // Starting a thread costs more than a cell or two.
    parallel_for(work.size(), work.size() > 4 ? threads : 1, [&](std::size_t index) {
      const std::uint64_t misses = scatter.misses();
      std::vector<Placement> placements = scatter.placements_in(work[index].first, piece_class_);
      std::ranges::stable_sort(placements, {}, &Placement::piece);
      Entry& entry = *work[index].second;
      entry.waiting = scatter.misses() != misses;
      entry.changed = !entry.waiting && placements != entry.placements;
      if (entry.changed) entry.placements.assign(placements.begin(), placements.end());
      progress.step();
    });
  }

  [[nodiscard]] bool is_complete() const {
    return std::ranges::none_of(cells_, [](const auto& item) { return item.second.waiting; });
  }
  [[nodiscard]] std::size_t piece_class() const { return piece_class_; }
  [[nodiscard]] double size_m() const { return size_m_; }
  std::map<Cell, Entry>& cells() { return cells_; }

 private:
  std::size_t piece_class_;
  double size_m_;
  std::map<Cell, Entry> cells_;
};

}  // namespace underfoot
