#pragma once

#include <memory>
#include <vector>

#include "underfoot/world/live_world.hpp"

namespace underfoot {

/// A viewer is followed in steps of this length, so every range is that much longer than was asked for.
inline constexpr double viewer_step_m = 6;

/// Added to the distance of a tile that nobody is waiting for, which puts it after all those that somebody is.
inline constexpr double unawaited_m = 1e8;

struct StreamInput {
  std::shared_ptr<const World> world;
  /// Those that want the stream's output, in the space that it works in.
  std::vector<Viewer> viewers;
  StreamSettings settings;
  /// Rises whenever a viewer begins to wait for solids.
  std::uint64_t awaited_version = 0;
};

/// What a stream has still to do.
struct Backlog {
  std::size_t tiles = 0;
  /// Of the nearest tile that can be made now, and of the nearest that waits for the game's ground to answer.
  double nearest_m = infinity;
  double nearest_waiting_m = infinity;

  void add(const Backlog& other) {
    *this = {tiles + other.tiles, std::min(nearest_m, other.nearest_m),
             std::min(nearest_waiting_m, other.nearest_waiting_m)};
  }
};

/// What a stream has made in one turn.
struct StreamOutput {
  std::vector<Change> changes;
  std::size_t tiles_made = 0;
};

/// Makes one kind of output by tile. Its methods run on workers, one at a time.
class Stream {
 public:
  /// Its ids count up from `first_id`.
  explicit Stream(std::uint64_t first_id) : last_id_(first_id) {}
  virtual ~Stream() = default;

  /// Drops the tiles that are out of range, and notes those that are new or `touched` since the last call.
  virtual void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) = 0;
  /// Makes up to `count` of the nearest tiles.
  virtual void advance(std::size_t count, StreamOutput& output) = 0;
  [[nodiscard]] virtual Backlog backlog() const = 0;

 protected:
  std::uint64_t new_id() { return ++last_id_; }

 private:
  std::uint64_t last_id_;
};

std::unique_ptr<Stream> make_ground_mesh_stream(std::uint64_t first_id);
std::unique_ptr<Stream> make_ground_solid_stream(std::uint64_t first_id);
// These two serve one surface, for as long as the rule stays the same.
std::unique_ptr<Stream> make_body_stream(std::uint64_t first_id, const std::string& surface);
std::unique_ptr<Stream> make_batch_stream(std::uint64_t first_id, const std::string& surface);

}  // namespace underfoot
