#include "world/stream_runner.hpp"

#include <algorithm>
#include <utility>

#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// Workers pause while this many changes wait, which bounds their memory and keeps them fresh.
constexpr std::size_t most_changes = 48;

/// Awaited tiles come first. After that one kind of output comes before the next, and near before far.
double priority_of(Output output, double distance_m) {
  const bool is_awaited = distance_m < unawaited_m;
  const double own_m = is_awaited ? distance_m : distance_m - unawaited_m;
  return (is_awaited ? 0 : 1 + static_cast<int>(output)) + own_m / (own_m + 100);
}

}  // namespace

void StreamRunner::send(StreamInput input, const Touched& touched) {
  viewers_ = input.viewers;
  const std::scoped_lock lock(mutex_);
  if (std::exchange(awaited_version_, input.awaited_version) != input.awaited_version) awaited_after_.reset();
  input_ = std::move(input);
  touched_.add(touched);
  schedule();
}

void StreamRunner::schedule() {
  if (is_stopped_ || changes_.size() >= most_changes || (!input_ && backlog_.nearest_m == infinity)) return;
  const bool is_awaited =
      input_ && std::ranges::count(input_->viewers, Viewer::Wants::solids_first, &Viewer::wants) > 0;
  const double input_m = is_awaited ? 0 : unawaited_m;
  const double priority = priority_of(output_, input_ ? input_m : backlog_.nearest_m);
  if (std::exchange(is_running_, true)) {
    if (job_) job_->set_priority(priority);
    return;
  }
  // A scheduler that has stopped frees the job at once, and never runs it, so the lock may be held.
  job_ = scheduler_->add(Lane::quick, priority, [self = shared_from_this()](Progress& /*progress*/) { self->run(); });
}

void StreamRunner::run() {
  std::unique_lock lock(mutex_);
  const std::optional<StreamInput> input = std::exchange(input_, std::nullopt);
  const Touched touched = std::exchange(touched_, {});
  const std::uint64_t awaited_version = awaited_version_;
  lock.unlock();

  StreamOutput output;
  bool has_failed = true;
  try {
    if (input) stream_->follow(*input, touched, output);
    if (stream_->backlog().nearest_m < infinity) stream_->advance(std::max(scheduler_->thread_count(), 2U) - 1, output);
    has_failed = false;
  } catch (const Cancelled&) {
    return;
  } catch (const MissingTile&) {  // NOLINT(bugprone-empty-catch): the ground is made again, which touches every tile.
  } catch (const Error& error) {
    output.changes.emplace_back(error.fault());
  } catch (const std::exception& error) {
    output.changes.emplace_back(Fault{"", "", error.what()});
  }

  std::vector<std::pair<Change, std::any>> changes;
  for (Change& change : output.changes) {
    std::any converted = converter_ ? converter_(change) : std::any();
    changes.emplace_back(std::move(change), std::move(converted));
  }

  lock.lock();
  is_running_ = false;
  // After a failure it rests until its next input.
  backlog_ = has_failed ? Backlog() : stream_->backlog();
  tiles_made_ += output.tiles_made;
  std::ranges::move(changes, std::back_inserter(changes_));
  const double nearest_m = std::min(backlog_.nearest_m, backlog_.nearest_waiting_m);
  if (!whole_after_ && nearest_m == infinity) whole_after_ = taken_ + changes_.size();
  if (!awaited_after_ && awaited_version == awaited_version_ && nearest_m >= unawaited_m)
    awaited_after_ = taken_ + changes_.size();
  schedule();
}

std::optional<Change> StreamRunner::take(std::any* converted) {
  const std::scoped_lock lock(mutex_);
  if (changes_.empty()) return std::nullopt;
  Change change = std::move(changes_.front().first);
  if (converted != nullptr) *converted = std::move(changes_.front().second);
  changes_.pop_front();
  ++taken_;
  note_taken(change);
  if (!is_running_ && changes_.size() <= most_changes / 2) schedule();
  return change;
}

void StreamRunner::note_taken(const Change& change) {
  const auto note = [&]<typename Kind>(const Kind& own) {
    if constexpr (std::is_same_v<Kind, Removal>) {
      ids_.erase(own.id);
    } else if constexpr (std::is_same_v<Kind, BatchGroup>) {
      for (const Batch& batch : own.batches) {
        ids_.erase(batch.id);
        if (!batch.transforms.empty() || !batch.live.empty()) ids_.insert(batch.id);
      }
    } else if constexpr (requires { own.id; }) {
      ids_.insert(own.id);
    }
  };
  std::visit(note, change);
}

void StreamRunner::wait() {
  for (std::unique_lock lock(mutex_); is_running_ && changes_.empty(); lock.lock()) {
    const std::shared_ptr<Job> job = job_;
    lock.unlock();
    scheduler_->wait(*job);
    // It was cancelled from outside, as when the scheduler stops.
    if (const std::scoped_lock own(mutex_); job_ == job) return;
  }
}

std::vector<std::uint64_t> StreamRunner::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  if (job_) job_->cancel();
  return {ids_.begin(), ids_.end()};
}

StreamRunner::Status StreamRunner::status() const {
  const std::scoped_lock lock(mutex_);
  return {!is_running_ && !input_ && changes_.empty() && backlog_.tiles == 0, whole_after_ && taken_ >= *whole_after_,
          awaited_after_ && taken_ >= *awaited_after_, backlog_.tiles,
          !input_ && backlog_.nearest_waiting_m < infinity};
}

std::size_t StreamRunner::take_tiles_made() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(tiles_made_, 0);
}

}  // namespace underfoot
