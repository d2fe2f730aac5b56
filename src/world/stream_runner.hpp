#pragma once

#include <deque>
#include <mutex>
#include <unordered_set>

#include "world/stream.hpp"

namespace underfoot {

/// Runs one Stream as a chain of short jobs, each as urgent as its nearest tile, and holds its changes until they are
/// taken. Its methods are for one thread.
class StreamRunner : public std::enable_shared_from_this<StreamRunner> {
 public:
  StreamRunner(Scheduler& scheduler, Output output, std::unique_ptr<Stream> stream, LiveWorld::Converter converter)
      : scheduler_(&scheduler), output_(output), stream_(std::move(stream)), converter_(std::move(converter)) {}

  [[nodiscard]] const Stream& stream() const { return *stream_; }
  /// Those last sent.
  [[nodiscard]] const std::vector<Viewer>& viewers() const { return viewers_; }

  void send(StreamInput input, const Touched& touched);
  std::optional<Change> take(std::any* converted);
  /// Returns once there is a change to take, or nothing to do.
  void wait();
  /// Stops for good, without waiting. Returns the ids of all that has been taken and not removed.
  std::vector<std::uint64_t> stop();

  struct Status {
    bool is_settled = false;
    /// It has been so at some time, but for later moves and edits.
    bool has_been_whole = false;
    /// All that the viewers who are waiting want has been taken.
    bool is_awaited_done = false;
    std::size_t tiles_left = 0;
    /// It can do no more until the game's ground has answered.
    bool is_waiting = false;
  };
  [[nodiscard]] Status status() const;
  /// Since it was last asked.
  std::size_t take_tiles_made();

 private:
  /// Starts a job if there is work, and room for its changes. The lock must be held.
  void schedule();
  void run();
  void note_taken(const Change& change);

  Scheduler* scheduler_;
  Output output_;
  std::unique_ptr<Stream> stream_;
  LiveWorld::Converter converter_;
  std::vector<Viewer> viewers_;
  std::unordered_set<std::uint64_t> ids_;

  mutable std::mutex mutex_;
  std::optional<StreamInput> input_;
  Touched touched_;
  Backlog backlog_;
  std::deque<std::pair<Change, std::any>> changes_;
  std::shared_ptr<Job> job_;
  bool is_running_ = false;
  bool is_stopped_ = false;
  std::size_t tiles_made_ = 0;
  /// How many changes have been taken, and how many there had been when it was first whole and when the awaited
  /// viewers were served.
  std::size_t taken_ = 0;
  std::optional<std::size_t> whole_after_;
  std::optional<std::size_t> awaited_after_;
  /// That of the latest input.
  std::uint64_t awaited_version_ = 0;
};

}  // namespace underfoot
