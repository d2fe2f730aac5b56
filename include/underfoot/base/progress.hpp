#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

namespace underfoot {

/// What cancelled work throws.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

/// Follows long work and can stop it. Safe to share between threads.
class Progress {
 public:
  /// Hears the stage and how much of it is done, from 0 to 1. It is called from any thread, one at a time.
  using Listener = std::function<void(std::string_view stage, double done)>;

  /// Without a listener, ask `status` how far the work is.
  explicit Progress(Listener listener = {}) : listener_(std::move(listener)) {}

  /// Makes the next `begin` or `step` throw Cancelled.
  void cancel() { cancelled_ = true; }
  /// Starts a stage of that many steps.
  void begin(std::string stage, std::size_t steps);
  /// Counts one step of the stage as done.
  void step();
  /// For work between steps that is long.
  void throw_if_cancelled() const;

  /// How far the work is.
  struct Status {
    /// Empty before the first `begin`.
    std::string stage;
    /// Of that stage, from 0 to 1.
    double done = 0;
  };
  /// For a progress bar that asks each frame.
  [[nodiscard]] Status status() const;

 private:
  void report() const;
  [[nodiscard]] double share_done() const;

  Listener listener_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
};

}  // namespace underfoot
