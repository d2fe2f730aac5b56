#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "underfoot/world/change.hpp"

namespace underfoot {

/// What has been sent of some placements that are drawn together.
struct SentBatches {
  struct Sent {
    std::uint64_t id = 0;
    std::uint32_t lod = 0;
    /// Indices into the placements.
    std::vector<std::uint32_t> members;
  };

  /// By LOD: where the viewers were when its far edge was last drawn.
  std::vector<std::vector<Vec2>> viewers;
  /// By piece, then LOD, with the live placements last.
  std::map<std::uint32_t, std::vector<Sent>> batches;
};

/// Sorts placements into batches by piece and LOD, and says which of them differ from those last sent.
struct Batcher {
  Scatter scatter;
  /// These two are by piece. See `StreamSettings::live_within_m`.
  std::vector<double> live_within_m;
  /// Sorting a crowded cell's instances into LODs would send them again at every few steps. A piece that fades out by
  /// itself is spared that: all of it is in its first batch, at the LOD of the cell's nearest point.
  std::vector<bool> goes_by_cell;
  std::function<std::uint64_t()> new_id;

  struct Cell {
    std::uint32_t piece_class = 0;
    Rect bounds;
    /// Sorted by piece.
    std::span<const Placement> placements;
    /// They differ from those last sent.
    bool has_changed = false;
    std::span<const Vec2> viewers;
    /// No placement is nearer to a viewer.
    double distance_m = 0;
  };

  /// A group for each piece that has anything to send.
  std::vector<BatchGroup> update(const Cell& cell, SentBatches& sent) const;
};

double distance_to_nearest(std::span<const Vec2> viewers, const Rect& region);

}  // namespace underfoot
