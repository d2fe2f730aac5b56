#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>

#include "support/property.hpp"
#include "underfoot/world/live_world.hpp"

namespace underfoot::test {

inline constexpr std::array all_outputs{Output::ground_solids, Output::piece_bodies, Output::ground_meshes,
                                        Output::batches, Output::navigation};

/// Runs tasks only when it is told to, on the calling thread, so that a test chooses how work and edits interleave.
class SteppedTasks final : public TaskSystem {
 public:
  explicit SteppedTasks(unsigned threads = 2) : threads_(threads) {}

  [[nodiscard]] unsigned thread_count() const override { return threads_; }
  void run(std::function<void()> task) override { tasks_.push_back(std::move(task)); }
  void while_waiting() override { step(); }

  /// Returns whether there was a task.
  bool step();
  [[nodiscard]] std::size_t started() const { return tasks_.size(); }

 private:
  unsigned threads_;
  std::deque<std::function<void()>> tasks_;
};

/// What an engine would hold after applying every change that it has taken.
struct LiveScene {
  struct PlacedBatch {
    std::string surface;
    std::string piece;
    Batch batch;
  };

  std::map<std::uint64_t, GroundMesh> meshes;
  std::map<std::uint64_t, GroundSolid> solids;
  std::map<std::uint64_t, PlacedBatch> batches;
  std::map<std::uint64_t, PieceBody> bodies;
  Warnings problems;

  void apply(Change change);
  /// Follows the viewers until every output has settled. `after_each` sees the scene after each change.
  void settle(LiveWorld& live, std::span<const Viewer> viewers,
              const std::function<void(const Change&)>& after_each = {});
  void settle(LiveWorld& live, const Vec2& viewer) { settle(live, std::array{Viewer{{viewer.x, 0, viewer.y}}}); }
};

/// A world of the input's rule on its surface, which must be flat or a heightfield.
WorldDescription description_of(const ScatterInput& input);

/// Makes nothing but what a test then turns on.
inline StreamSettings nothing() {
  return {.draws_ground = false, .solid_ground_within_m = 0, .draws_pieces = false, .solid_pieces_within_m = 0};
}

/// Has navigation heed the ground's own pieces.
Edit own_pieces();

}  // namespace underfoot::test
