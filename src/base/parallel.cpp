#include "underfoot/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "underfoot/base/scheduler.hpp"

namespace underfoot {
namespace {

unsigned resolve(unsigned threads) { return threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency()); }

/// A ring of finished results. Whichever thread finishes the oldest one delivers all that are then in turn.
class Turnstile {
 public:
  explicit Turnstile(std::size_t size) : waiting_(size) {}

  /// Waits until the ring has room for `index`. False if the work has been abandoned.
  bool admit(std::size_t index) {
    std::unique_lock lock(mutex_);
    moved_.wait(lock, [&] { return abandoned_ || index < next_ + waiting_.size(); });
    return !abandoned_;
  }

  void finish(std::size_t index, InTurn result) {
    std::unique_lock lock(mutex_);
    waiting_[index % waiting_.size()] = result ? std::move(result) : [] {};
    // The slot stays empty while its result is delivered, which keeps other threads out of this loop.
    while (const InTurn due = std::exchange(waiting_[next_ % waiting_.size()], nullptr)) {
      lock.unlock();
      due();
      lock.lock();
      ++next_;
      moved_.notify_all();
    }
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    moved_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::vector<InTurn> waiting_;
  std::size_t next_ = 0;
  bool abandoned_ = false;
};

}  // namespace

void throw_if_job_cancelled() {
  if (Job* job = Job::current()) job->progress().throw_if_cancelled();
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t failed_at = count;
  const auto run = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
        throw_if_job_cancelled();
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < failed_at) failure = std::current_exception();
        failed_at = std::min(failed_at, index);
      }
    }
  };
  const std::size_t wanted = std::max<std::size_t>(std::min<std::size_t>(resolve(threads), count), 1) - 1;
  if (wanted == 0) {
    run();
  } else if (Job* job = Job::current()) {
    job->share(wanted, run);
  } else {
    ThreadPool helpers(static_cast<unsigned>(wanted));
    for (std::size_t helper = 0; helper < wanted; ++helper) helpers.run(run);
    run();
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_in_order(std::size_t count, unsigned threads, const std::function<InTurn(std::size_t)>& work) {
  Turnstile turnstile(std::size_t{2} * resolve(threads));
  parallel_for(count, threads, [&](std::size_t index) {
    try {
      if (turnstile.admit(index)) turnstile.finish(index, work(index));
    } catch (...) {
      turnstile.abandon();
      throw;
    }
  });
}

}  // namespace underfoot
