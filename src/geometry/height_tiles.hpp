#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

/// The tiles of a Heightfield that are in memory. Past a limit it drops those that were read least lately, by the clock
/// algorithm. Each tile has its own lock, so threads that read different ones do not meet.
class Heightfield::Tiles {
 public:
  using Tile = std::shared_ptr<const Grid<float>>;

  Tiles(const glm::ivec2& samples, TileSource source) : samples_(samples), source_(std::move(source)) {
    for (int lod = 0; lod < lod_count; ++lod) {
      const glm::ivec2 counts = tile_counts(samples, lod);
      columns_[lod] = counts.x;
      slots_[lod] = std::vector<Slot>(static_cast<std::size_t>(counts.x) * counts.y);
    }
    most_kept_ = std::clamp(columns_[0] + 4, 32, 68);
  }

  /// Returns `read(tile)`, which must be brief.
  template <typename Read>
  auto with(const TileId& id, const Read& read) {
    Slot& slot = slot_of(id);
    {
      const std::scoped_lock lock(slot.mutex);
      slot.was_read = true;
      if (slot.tile) return read(slot.tile);
    }
    const Tile tile = source_(id);
    assert(glm::ivec2(tile->columns, tile->rows) == tile_size(samples_, id));
    keep(id, tile);
    return read(tile);
  }

  Tile get(const TileId& id) {
    return with(id, [](const Tile& tile) { return tile; });
  }

  /// Those that are in memory, the oldest first.
  std::vector<std::pair<TileId, Tile>> kept() {
    std::vector<std::pair<TileId, Tile>> all;
    const std::scoped_lock lock(mutex_);
    for (Slot* slot : kept_) {
      const std::scoped_lock own_lock(slot->mutex);
      all.emplace_back(slot->id, slot->tile);
    }
    return all;
  }

  void keep(const TileId& id, const Tile& tile) {
    Slot& slot = slot_of(id);
    const std::scoped_lock lock(mutex_);
    make_room();
    const std::scoped_lock own_lock(slot.mutex);
    if (!slot.tile) kept_.push_back(&slot);
    slot.id = id;
    slot.tile = tile;
  }

 private:
  struct Slot {
    TileId id;
    std::mutex mutex;
    Tile tile;
    bool was_read = false;
  };

  Slot& slot_of(const TileId& id) {
    return slots_[id.lod][static_cast<std::size_t>(id.at.y) * columns_[id.lod] + id.at.x];
  }

  void make_room() {
    // Other threads may go on reading, so the search for an idle tile has an end.
    for (std::size_t spared = 0; kept_.size() >= most_kept_; kept_.pop_front()) {
      Slot& oldest = *kept_.front();
      const std::scoped_lock own_lock(oldest.mutex);
      if (std::exchange(oldest.was_read, false) && ++spared <= most_kept_) {
        kept_.push_back(&oldest);
      } else {
        oldest.tile = nullptr;
      }
    }
  }

  glm::ivec2 samples_;
  TileSource source_;
  std::array<int, lod_count> columns_{};
  std::array<std::vector<Slot>, lod_count> slots_;
  std::mutex mutex_;
  std::deque<Slot*> kept_;
  /// 8 to 18 MB, and more than a row of tiles across up to 16,385 samples.
  std::size_t most_kept_ = 0;
};

}  // namespace underfoot
