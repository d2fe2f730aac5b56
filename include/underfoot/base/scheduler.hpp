#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "underfoot/base/progress.hpp"

namespace underfoot {

/// The threads that a host lends. Implement it over your engine's job system, or use ThreadPool.
class TaskSystem {
 public:
  virtual ~TaskSystem() = default;
  /// How many tasks it can run at once.
  [[nodiscard]] virtual unsigned thread_count() const = 0;
  /// Runs `task` soon on another thread. It is called from any thread, and must not wait for the task.
  virtual void run(std::function<void()> task) = 0;
  /// Called now and then while a thread waits for a job, in case that job needs something from it.
  virtual void while_waiting() {}
};

/// Plain threads, for a host that has none to lend.
class ThreadPool final : public TaskSystem {
 public:
  /// With 0, one for each core.
  explicit ThreadPool(unsigned threads = 0);
  /// Finishes the tasks that it was given.
  ~ThreadPool() override;

  [[nodiscard]] unsigned thread_count() const override { return static_cast<unsigned>(threads_.size()); }
  void run(std::function<void()> task) override;

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool is_ending_ = false;
  std::vector<std::thread> threads_;
};

/// Quick jobs take milliseconds and slow ones seconds. A thread is kept for each lane, so neither starves the other.
enum class Lane : std::uint8_t { quick, slow };

class Scheduler;

/// Work that a Scheduler has been given. Every method is for any thread.
class Job {
 public:
  /// What the job does. It reports to the Progress, which throws once the job is cancelled.
  using Work = std::function<void(Progress&)>;

  /// Use `Scheduler::add` to make one that runs.
  Job(Scheduler& scheduler, Lane lane, double priority, Work work)
      : scheduler_(&scheduler), lane_(lane), priority_(priority), work_(std::move(work)) {}

  /// The job that this thread is working for, or null.
  static Job* current();

  /// Returns at once. A job that has not begun never does, and one that has gets Cancelled from its Progress.
  void cancel() { progress_.cancel(); }
  /// Lower goes sooner. It matters only until the job begins.
  void set_priority(double priority) { priority_ = priority; }
  /// Whether it has finished, failed or stopped after `cancel`.
  [[nodiscard]] bool is_done() const { return is_done_; }
  /// Throws what the work threw, if anything. The job must be done.
  void rethrow() const;
  /// Tells how far the work is.
  Progress& progress() { return progress_; }

  /// Runs `work` here, and also on up to `helpers` threads that come free meanwhile. `work` must not throw.
  void share(std::size_t helpers, const std::function<void()>& work);

 private:
  friend class Scheduler;

  Scheduler* scheduler_;
  Lane lane_;
  std::atomic<double> priority_;
  Work work_;
  /// The job that this one helps.
  Job* owner_ = this;
  Progress progress_;
  std::exception_ptr failure_;
  std::atomic<bool> is_taken_ = false;
  std::atomic<bool> is_done_ = false;
};

/// Runs jobs on a host's threads, lowest `priority` first. It leaves the host one thread unless both lanes have work.
class Scheduler {
 public:
  /// `tasks` must outlive it.
  explicit Scheduler(TaskSystem& tasks) : tasks_(&tasks) {}
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }  ///< Calls `stop`.

  /// Queues `work`, and returns at once.
  std::shared_ptr<Job> add(Lane lane, double priority, Job::Work work);
  /// Returns once the job is done. If no thread has begun it, this one does it.
  void wait(Job& job);
  /// Frees something large on a worker.
  void discard(std::shared_ptr<const void> garbage);
  /// Cancels every job and waits for those that are running. Later jobs are cancelled as they are added.
  void stop();

  /// That of the host's TaskSystem.
  [[nodiscard]] unsigned thread_count() const { return tasks_->thread_count(); }

 private:
  friend class Job;

  void enqueue(const std::shared_ptr<Job>& job);
  /// Hands the host as many jobs as there is room for. It unlocks `lock`.
  void start_jobs(std::unique_lock<std::mutex>& lock);
  /// Does the job, unless another thread has taken it.
  void execute(Job& job);

  TaskSystem* tasks_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::shared_ptr<Job>> queued_;
  /// Those that the host has been handed.
  std::vector<std::shared_ptr<Job>> started_;
  bool is_stopped_ = false;
};

}  // namespace underfoot
