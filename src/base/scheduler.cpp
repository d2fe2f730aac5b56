#include "underfoot/base/scheduler.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <tuple>
#include <utility>

#include "underfoot/base/math.hpp"

namespace underfoot {
namespace {

thread_local Job* current_job = nullptr;

constexpr std::chrono::microseconds patience(200);

}  // namespace

ThreadPool::ThreadPool(unsigned threads) {
  const auto serve = [this] {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return is_ending_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
    }
  };
  const unsigned count = threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency());
  while (threads_.size() < count) threads_.emplace_back(serve);
}

ThreadPool::~ThreadPool() {
  std::unique_lock lock(mutex_);
  is_ending_ = true;
  changed_.notify_all();
  lock.unlock();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

Job* Job::current() { return current_job; }

void Job::rethrow() const {
  assert(is_done_);
  if (failure_) std::rethrow_exception(failure_);
}

void Job::share(std::size_t helpers, const std::function<void()>& work) {
  std::vector<std::shared_ptr<Job>> jobs;
  while (jobs.size() < std::min<std::size_t>(helpers, scheduler_->thread_count())) {
    jobs.push_back(std::make_shared<Job>(*scheduler_, lane_, priority_, [&](Progress& /*progress*/) { work(); }));
    jobs.back()->owner_ = this;
    scheduler_->enqueue(jobs.back());
  }
  work();
  std::unique_lock lock(scheduler_->mutex_);
  for (const std::shared_ptr<Job>& job : jobs) {
    if (job->is_taken_.exchange(true)) scheduler_->changed_.wait(lock, [&] { return job->is_done(); });
    std::erase(scheduler_->queued_, job);
  }
}

std::shared_ptr<Job> Scheduler::add(Lane lane, double priority, Job::Work work) {
  auto job = std::make_shared<Job>(*this, lane, priority, std::move(work));
  enqueue(job);
  return job;
}

void Scheduler::enqueue(const std::shared_ptr<Job>& job) {
  std::unique_lock lock(mutex_);
  if (is_stopped_) {
    lock.unlock();
    job->cancel();
    execute(*job);
    return;
  }
  queued_.push_back(job);
  changed_.notify_all();
  start_jobs(lock);
}

void Scheduler::start_jobs(std::unique_lock<std::mutex>& lock) {
  std::vector<std::shared_ptr<Job>> starting;
  const std::size_t threads = thread_count();
  while (started_.size() < threads) {
    const auto has_room = [&](Lane lane) {
      return started_.size() + 1 < threads || std::ranges::count(started_, lane, &Job::lane_) == 0;
    };
    const bool takes_quick = has_room(Lane::quick);
    const bool takes_slow = has_room(Lane::slow);
    if (!takes_quick && !takes_slow) break;
    // Quick jobs go first, but for the one thread that is the slow lane's.
    const bool is_slow_due = std::ranges::count(started_, Lane::slow, &Job::lane_) == 0 && !started_.empty();
    const auto rank = [&](const std::shared_ptr<Job>& job) {
      const bool is_slow = job->lane_ == Lane::slow;
      return std::tuple(!(is_slow ? takes_slow : takes_quick), is_slow != is_slow_due, job->priority_.load());
    };
    const auto next = std::ranges::min_element(queued_, {}, rank);
    if (next == queued_.end() || std::get<0>(rank(*next))) break;
    starting.push_back(started_.emplace_back(*next));
    queued_.erase(next);
  }
  // Once `started_` is empty and the lock is free, the scheduler may be gone.
  TaskSystem& tasks = *tasks_;
  lock.unlock();
  for (std::shared_ptr<Job>& job : starting) {
    tasks.run([this, job = std::move(job)] {
      execute(*job);
      std::unique_lock own_lock(mutex_);
      std::erase(started_, job);
      changed_.notify_all();
      start_jobs(own_lock);
    });
  }
}

void Scheduler::execute(Job& job) {
  if (job.is_taken_.exchange(true)) return;
  Job* const outer = std::exchange(current_job, job.owner_);
  try {
    const Job::Work work = std::exchange(job.work_, nullptr);
    job.progress_.throw_if_cancelled();
    work(job.progress_);
  } catch (...) {
    job.failure_ = std::current_exception();
  }
  current_job = outer;
  const std::scoped_lock lock(mutex_);
  job.is_done_ = true;
  changed_.notify_all();
}

void Scheduler::wait(Job& job) {
  execute(job);
  std::unique_lock lock(mutex_);
  std::erase_if(queued_, [&](const std::shared_ptr<Job>& queued) { return queued.get() == &job; });
  while (!job.is_done()) {
    const auto found = std::ranges::find(queued_, &job, &Job::owner_);
    const std::shared_ptr<Job> helper = found != queued_.end() ? *found : nullptr;
    if (helper) queued_.erase(found);
    if (!helper && changed_.wait_for(lock, patience) == std::cv_status::no_timeout) continue;
    lock.unlock();
    helper ? execute(*helper) : tasks_->while_waiting();
    lock.lock();
  }
}

void Scheduler::discard(std::shared_ptr<const void> garbage) {
  if (garbage) add(Lane::quick, -infinity, [garbage = std::move(garbage)](Progress& /*progress*/) {});
}

void Scheduler::stop() {
  std::unique_lock lock(mutex_);
  is_stopped_ = true;
  const std::vector<std::shared_ptr<Job>> dropped = std::exchange(queued_, {});
  for (const std::shared_ptr<Job>& job : started_) job->cancel();
  lock.unlock();
  for (const std::shared_ptr<Job>& job : dropped) {
    job->cancel();
    execute(*job);
  }
  lock.lock();
  while (!started_.empty()) {
    if (changed_.wait_for(lock, patience) == std::cv_status::no_timeout) continue;
    lock.unlock();
    tasks_->while_waiting();
    lock.lock();
  }
}

}  // namespace underfoot
