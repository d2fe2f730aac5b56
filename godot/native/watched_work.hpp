#pragma once

#include <mutex>
#include <thread>

#include "underfoot/base/progress.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// The progress of work on another thread. The main thread calls `begin` before it, and the rest during it.
class WatchedWork {
 public:
  Value begin() {
    progress_ = std::make_unique<Progress>([this](std::string_view stage, double done) {
      const std::scoped_lock lock(mutex_);
      stage_ = {std::string(stage), done};
    });
    stage_ = {};
    return Value::dictionary();
  }

  Value cancel() {
    progress_->cancel();
    return Value::dictionary();
  }

  Value report() {
    const std::scoped_lock lock(mutex_);
    return Value::dictionary({{"stage", stage_.first}, {"done", stage_.second}});
  }

  Progress& progress() { return *progress_; }
  /// One core is left to the editor or the game.
  static unsigned threads() { return std::max(2U, std::thread::hardware_concurrency()) - 1; }

 private:
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
  std::mutex mutex_;
  std::pair<std::string, double> stage_;
};

}  // namespace underfoot::godot
