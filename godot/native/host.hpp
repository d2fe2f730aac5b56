#pragma once

#include <functional>
#include <memory>

#include "pipeline/ground_cache.hpp"
#include "underfoot/base/scheduler.hpp"

// What all native objects share, from when Godot loads the library until its main loop ends.

namespace underfoot::godot {

void start_host();
/// Cancels every job, and waits for those that are running.
void stop_host();

/// On the threads of Godot's WorkerThreadPool, which it never fills.
Scheduler& scheduler();

/// In the project's own data folder or, in an exported game, in the user's, behind the one that the export shipped.
const std::shared_ptr<GroundCache>& ground_cache();
/// Where an export puts that, and where the editor has it on the disk.
const std::string& shipped_cache_folder();

/// Keeps `held` until the job is done, and then frees it on the main thread.
void keep_until_done(std::shared_ptr<Job> job, std::shared_ptr<const void> held);

/// From a worker. It waits for the next frame, or for the main thread to wait for a job.
void call_on_main_thread(std::function<void()> work);

/// That of the job which this thread is working for. Outside a job it is one that nobody reads.
Progress& current_progress();

}  // namespace underfoot::godot
