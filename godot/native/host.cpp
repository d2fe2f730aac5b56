#include "host.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "main_thread_calls.hpp"
#include "value.hpp"

namespace underfoot::godot {
namespace {

std::thread::id main_thread;

class GodotTasks final : public TaskSystem {
 public:
  GodotTasks() {
    const auto setting = [](const char* name) {
      return Value::singleton("ProjectSettings").call("get_setting_with_override", {name});
    };
    // The editor's own pool does not follow the project's limit.
    const bool is_editor = Value::singleton("Engine").call("is_editor_hint").as_bool();
    const std::int64_t limit = is_editor ? 0 : setting("threading/worker_pool/max_threads").as_int();
    const std::int64_t cores = Value::singleton("OS").call("get_processor_count").as_int();
    thread_count_ = static_cast<unsigned>(std::max<std::int64_t>(limit > 0 ? limit : cores, 1));
    // Our jobs are long, and may be waiting for the main thread, so they must not fill the pool: Jolt frees its own
    // jobs there, and stalls the frame once too many wait. A server with a thread of its own takes the pool's tasks
    // while it is idle, and the main thread waits for that server, so then we use none of the pool.
    constexpr std::int64_t separate_rendering = 2;
    const bool has_server_thread = setting("physics/3d/run_on_separate_thread").as_bool() ||
                                   setting("physics/2d/run_on_separate_thread").as_bool() ||
                                   setting("rendering/driver/threads/thread_model").as_int() == separate_rendering;
    const unsigned spared = has_server_thread ? thread_count_ : 1;
    to_borrow_ = thread_count_ - spared;
    own_threads_.emplace(spared);
  }

  [[nodiscard]] unsigned thread_count() const override { return thread_count_; }

  void run(std::function<void()> task) override {
    const std::scoped_lock lock(mutex_);
    queued_.push_back(std::move(task));
    if (to_borrow_ == 0) {
      own_threads_->run([this] { run_queued(false); });
      return;
    }
    --to_borrow_;
    const auto call = [](void* self) { static_cast<GodotTasks*>(self)->run_queued(true); };
    // The pool gives tasks of low priority only some of its threads, and the scheduler keeps its own count.
    started_.push_back(engine().worker_thread_pool_add_native_task(pool_, call, this, 1, String("Underfoot").get()));
  }

  /// A worker that makes meshes may itself be waiting for the main thread to serve the renderer.
  void while_waiting() override {
    if (std::this_thread::get_id() != main_thread) return;
    Value::singleton("RenderingServer").call("force_sync");
    main_thread_calls_.serve();
  }

  MainThreadCalls& main_thread_calls() { return main_thread_calls_; }

  /// No task may be running or be added.
  void end_own_threads() { own_threads_.reset(); }

  /// The pool keeps a task's record until someone has waited for it.
  void reap(bool waits) {
    std::unique_lock lock(mutex_);
    if (started_.empty()) return;
    std::vector<std::int64_t> tasks = std::exchange(started_, {});
    lock.unlock();
    const Value pool = Value::from_pointer(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&pool_));
    std::erase_if(tasks, [&](std::int64_t task) {
      if (!waits && !pool.call("is_task_completed", {task}).as_bool()) return false;
      pool.call("wait_for_task_completion", {task});
      return true;
    });
    lock.lock();
    started_.insert(started_.end(), tasks.begin(), tasks.end());
  }

 private:
  void run_queued(bool is_borrowed) {
    std::unique_lock lock(mutex_);
    while (!queued_.empty()) {
      std::function<void()> task = std::move(queued_.front());
      queued_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
    }
    if (is_borrowed) ++to_borrow_;
  }

  GDExtensionObjectPtr pool_ = Value::singleton("WorkerThreadPool").as_object();
  MainThreadCalls main_thread_calls_;
  unsigned thread_count_ = 1;
  std::mutex mutex_;
  unsigned to_borrow_ = 0;  ///< How many more of the pool's threads may be used.
  std::deque<std::function<void()>> queued_;
  std::vector<std::int64_t> started_;
  std::optional<ThreadPool> own_threads_;
};

GroundCache::Settings cache_settings(const std::string& shipped) {
  const bool is_exported = !Value::singleton("OS").call("has_feature", {"editor"}).as_bool();
  const Value settings = Value::singleton("ProjectSettings");
  // An editor's program can also run a pack, which has no folder.
  const bool has_project = !is_exported && !settings.call("globalize_path", {"res://"}).as_text().empty();
  if (has_project) return {settings.call("globalize_path", {shipped}).as_text()};
  return {settings.call("globalize_path", {"user://underfoot"}).as_text(), shipped};
}

struct Host {
  GodotTasks tasks;
  Scheduler scheduler{tasks};
  std::string shipped_folder =
      Value::singleton("ProjectSettings")
              .call("get_setting", {"application/config/use_hidden_project_data_directory", true})
              .as_bool()
          ? "res://.godot/underfoot"
          : "res://godot/underfoot";
  std::shared_ptr<GroundCache> cache = std::make_shared<GroundCache>(cache_settings(shipped_folder));
  std::mutex mutex;
  std::vector<std::pair<std::shared_ptr<Job>, std::shared_ptr<const void>>> held;

  void reap(bool waits) {
    tasks.reap(waits);
    std::unique_lock lock(mutex);
    const auto done = std::ranges::partition(held, [](const auto& entry) { return !entry.first->is_done(); });
    // What is freed may have jobs of its own to hand in.
    const std::vector freed(std::move_iterator(done.begin()), std::move_iterator(done.end()));
    held.erase(done.begin(), done.end());
    lock.unlock();
  }
};

/// It is made when it is first needed, by when Godot has all its singletons. It is never freed, since a script may hold
/// a native object until the very end.
Host* made_host = nullptr;

Host& host() {
  static Host* const own = made_host = new Host();
  return *own;
}

void serve_frame() {
  if (made_host == nullptr) return;
  made_host->tasks.main_thread_calls().serve();
  made_host->reap(false);
}

}  // namespace

void start_host() {
  main_thread = std::this_thread::get_id();
  static const GDExtensionMainLoopCallbacks callbacks{[] { host(); }, stop_host, serve_frame};
  engine().register_main_loop_callbacks(engine().library, &callbacks);
}

void stop_host() {
  if (made_host == nullptr) return;
  made_host->scheduler.stop();
  made_host->tasks.end_own_threads();
  made_host->reap(true);
}

Scheduler& scheduler() { return host().scheduler; }
const std::shared_ptr<GroundCache>& ground_cache() { return host().cache; }
const std::string& shipped_cache_folder() { return host().shipped_folder; }

void keep_until_done(std::shared_ptr<Job> job, std::shared_ptr<const void> held) {
  if (job->is_done()) return;
  const std::scoped_lock lock(host().mutex);
  host().held.emplace_back(std::move(job), std::move(held));
}

void call_on_main_thread(std::function<void()> work) {
  host().tasks.main_thread_calls().call(std::packaged_task<void()>(std::move(work)));
}

Progress& current_progress() {
  static Progress unwatched;
  return Job::current() != nullptr ? Job::current()->progress() : unwatched;
}

}  // namespace underfoot::godot
