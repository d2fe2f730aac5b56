#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

struct StreamSettings {
  bool draw = true;
  /// Every solid within this distance of a viewer is there.
  double solids_within_m = 48;
  unsigned threads = 0;
  /// By piece: within this distance it is not drawn but listed as live, for the engine to make a real object of.
  std::vector<double> live_within_m;
};

/// The instances of one piece at one level in one cell. It replaces the batch with the same `id`.
struct Batch {
  std::uint64_t id = 0;
  std::uint32_t piece = 0;
  std::uint32_t level = 0;
  Vec3 origin{0};
  /// Twelve numbers each, relative to `origin`: three rows of the basis, each followed by that row's offset.
  /// With none, the batch is gone.
  std::vector<float> transforms;
  /// Of the instances' origins, relative to `origin`.
  Box bounds;
  double largest_scale = 0;
  /// Such a batch has `live` in place of a level and transforms.
  bool is_live = false;
  std::vector<Placement> live;
  /// Only its level differs from that of the batch that it replaces.
  bool has_same_instances = false;
};

/// The placements with solids of one class in one cell. It replaces the body with the same `id`.
struct CellBody {
  std::uint64_t id = 0;
  std::uint32_t piece_class = 0;
  Vec3 origin{0};
  /// With none, the body is gone.
  std::vector<Placement> placements;
};

/// What an engine must do to follow the viewers. It may spread the work over frames, in order.
struct StreamChanges {
  std::vector<CellBody> bodies;
  /// The batches of one group trade instances, so they must change in the same frame.
  std::vector<std::vector<Batch>> batch_groups;
  /// False while cells wait for a CallbackSurface's answers. They keep what they had, until a later `advance`.
  bool is_complete = true;
  bool are_solids_complete = true;
};

/// Keeps the cells round moving viewers, and says what changes. Distances are measured on the ground plane.
/// A piece's level is right to within 10% of its distance, or of its first level's if that is more.
/// A piece that sways, in a crowded class, has the level of its cell's nearest point instead.
class Stream {
 public:
  /// `scatter` must outlive it.
  Stream(const Scatter& scatter, const StreamSettings& settings);
  ~Stream();

  /// One thread at a time. If it throws, the stream is of no further use.
  StreamChanges advance(std::span<const Vec2> viewers, Progress& progress);
  /// Has the next `advance` work out the cells in `region` again. From any thread.
  void invalidate(const Rect& region);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underfoot
