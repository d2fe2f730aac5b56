#pragma once

#include <chrono>
#include <deque>

#include "pipeline/world_reader.hpp"
#include "underfoot/world/live_world.hpp"

namespace underfoot {

/// Keeps a LiveWorld equal to its files. Workers read them, and turn the difference into edits. It is for the
/// LiveWorld's thread, and only `wait` waits.
class WorldLoader {
 public:
  /// Both must outlive it.
  WorldLoader(Scheduler& scheduler, LiveWorld& live) : scheduler_(&scheduler), live_(&live) {}
  WorldLoader(const WorldLoader&) = delete;
  WorldLoader& operator=(const WorldLoader&) = delete;
  ~WorldLoader();

  struct Result {
    /// The world is as it was.
    std::optional<Fault> error;
    Touched touched{};
    Warnings warnings{};
    /// By `load`, and not by a save.
    bool was_asked_for = false;
    /// See ReadWorld.
    std::string merged_text{};
  };

  /// In place of any load under way. With `is_strict`, as for a save, a bad volume or map is an error.
  void load(WorldRequest request, bool is_strict);
  /// Looks this often for a change to the world file, and a few times a second for one to the rest. 0 for never.
  void watch_every(std::chrono::milliseconds period) { period_ = period; }
  /// Gives up any load under way, and watches nothing until the next.
  void cancel();

  /// Call it each frame.
  void update();
  enum class Until : std::uint8_t { files_are_read, ground_is_made };
  void wait(Until until);
  /// Of the loads that have ended, oldest first.
  std::optional<Result> take_result();
  [[nodiscard]] bool has_result() const { return !results_.empty(); }

  [[nodiscard]] bool is_loading() const;
  [[nodiscard]] Progress::Status status() const;
  /// What the LiveWorld was last made from, or null.
  [[nodiscard]] const std::shared_ptr<const ReadWorld>& loaded() const { return loaded_; }
  /// The same or, while a slow ground is being made, what has been read of the world that it is for.
  [[nodiscard]] const ReadWorld* outline() const { return making_ ? making_->read.get() : loaded_.get(); }

 private:
  using Clock = std::chrono::steady_clock;
  struct Attempt;
  struct Making {
    std::shared_ptr<const ReadWorld> read;
    std::shared_ptr<Job> job;
    std::shared_ptr<std::shared_ptr<const StoredGround>> made;
  };

  /// It reads the world if any of `watched` has changed, or there are none.
  void attempt(std::span<const Source> watched);
  void finish_attempt();
  void make_ground(const std::shared_ptr<const ReadWorld>& read);
  void finish_making();
  void stop_making();
  void report(Result result);
  [[nodiscard]] bool is_damaged() const;

  Scheduler* scheduler_;
  LiveWorld* live_;
  std::shared_ptr<const WorldRequest> request_;
  bool is_asked_for_ = false;
  bool is_strict_ = false;
  /// The last load failed, so a damaged ground stays as it is until a file changes.
  bool has_given_up_ = false;
  std::shared_ptr<Attempt> attempt_;
  std::shared_ptr<Job> job_;
  std::optional<Making> making_;
  /// Holds a ground that has just been made until a world has it.
  std::shared_ptr<const StoredGround> made_;
  std::shared_ptr<const ReadWorld> loaded_;
  /// The last that was read, sound or not, whose sources are watched.
  std::shared_ptr<const ReadWorld> latest_;
  /// A file that is half written looks damaged, so a save's error is told only if it lasts.
  std::optional<Result> doubted_;
  std::deque<Result> results_;
  std::chrono::milliseconds period_{0};
  Clock::time_point next_look_;
  Clock::time_point next_long_look_;
};

}  // namespace underfoot
