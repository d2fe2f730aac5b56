#pragma once

#include <cstddef>
#include <functional>

namespace underfoot {

/// Calls `work` for each index below `count`, on `threads` threads (0: one per core), the caller's among them.
/// Inside a Job it borrows idle threads from the Scheduler, and stops if the job is cancelled.
/// If any throw, the rest are not started, and the exception of the lowest index is thrown.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

/// Throws Cancelled if this thread is working for a Job that has been cancelled.
void throw_if_job_cancelled();

/// What is left of one index's work, to be done in turn.
using InTurn = std::function<void()>;

/// As `parallel_for`, and calls what `work` returns one at a time, in order of index.
/// Only a few results per thread are ever held, so memory does not grow with `count`.
void parallel_in_order(std::size_t count, unsigned threads, const std::function<InTurn(std::size_t)>& work);

}  // namespace underfoot
