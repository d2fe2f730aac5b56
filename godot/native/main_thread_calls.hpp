#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

namespace underfoot::godot {

/// Calls that workers hand to the main thread, and wait for.
class MainThreadCalls {
 public:
  /// From a worker. It returns when `serve` has made the call.
  void call(std::packaged_task<void()> work) {
    std::future<void> done = work.get_future();
    std::unique_lock lock(mutex_);
    waiting_.push_back(std::move(work));
    lock.unlock();
    arrived_.notify_one();
    done.get();
  }

  /// From the main thread. It begins no call after `budget`.
  void serve() {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return;
    const auto deadline = std::chrono::steady_clock::now() + budget;
    while (std::chrono::steady_clock::now() < deadline &&
           arrived_.wait_for(lock, linger, [&] { return !waiting_.empty(); })) {
      std::packaged_task<void()> work = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      work();
      lock.lock();
    }
  }

 private:
  static constexpr std::chrono::microseconds budget{1000};
  /// A worker's next call often follows at once, and would otherwise wait for a whole frame.
  static constexpr std::chrono::microseconds linger{200};

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::packaged_task<void()>> waiting_;
};

}  // namespace underfoot::godot
