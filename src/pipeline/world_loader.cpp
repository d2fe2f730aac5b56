#include "pipeline/world_loader.hpp"

#include <utility>

#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// Before any tile, since tiles may be about to change.
constexpr double load_priority = -1;
constexpr std::chrono::milliseconds long_look_period(250);
/// Looking at very many files takes at most one part in this many of a thread's time.
constexpr int look_ratio = 20;

Fault fault_of(const std::exception& thrown) {
  const auto* error = dynamic_cast<const Error*>(&thrown);
  return error != nullptr ? error->fault() : Fault{"", "", thrown.what()};
}

}  // namespace

/// One job's input and output.
struct WorldLoader::Attempt {
  std::shared_ptr<const WorldRequest> request;
  std::shared_ptr<const ReadWorld> earlier;
  std::shared_ptr<const World> base;
  /// Holds `watched`.
  std::shared_ptr<const ReadWorld> latest;
  std::span<const Source> watched;
  bool is_strict = false;

  /// It has found a change, or was asked for.
  std::atomic<bool> is_reading = false;
  Clock::duration look_time{};
  std::shared_ptr<ReadWorld> read = std::make_shared<ReadWorld>();
  std::optional<World> world;
  Touched touched;

  void run(Progress& progress) {
    const Clock::time_point start = Clock::now();
    const bool is_current = !watched.empty() && are_current(watched, *request->files);
    look_time = Clock::now() - start;
    if (is_current) return;
    is_reading = true;
    progress.begin("reading the world", 1);
    const Memo none;
    read_world(*request, earlier ? earlier->memo : none, SlowGround::leave, progress, *read);
    if (is_strict && !read->part_faults.empty()) throw Error(read->part_faults.front());
    if (read->lacks_ground()) return;
    World edited = *base;
    std::vector<Edit> edits = edits_between(base->description(), read->description);
    edits.emplace_back(SketchLayer());
    touched = in_file(request->path, [&] { return edited.apply(edits); }).touched;
    world = std::move(edited);
  }
};

WorldLoader::~WorldLoader() {
  if (job_) job_->cancel();
  stop_making();
  scheduler_->discard(
      std::make_shared<std::array<std::shared_ptr<const void>, 5>>(std::array<std::shared_ptr<const void>, 5>{
          std::move(request_), std::move(attempt_), std::move(made_), std::move(loaded_), std::move(latest_)}));
}

void WorldLoader::load(WorldRequest request, bool is_strict) {
  scheduler_->discard(std::exchange(request_, std::make_shared<const WorldRequest>(std::move(request))));
  is_asked_for_ = true;
  is_strict_ = is_strict;
  doubted_.reset();
  attempt({});
}

void WorldLoader::cancel() {
  if (job_) std::exchange(job_, nullptr)->cancel();
  stop_making();
  scheduler_->discard(std::move(attempt_));
  scheduler_->discard(std::move(latest_));
  doubted_.reset();
  results_.clear();
  has_given_up_ = true;
}

void WorldLoader::attempt(std::span<const Source> watched) {
  if (job_) job_->cancel();
  attempt_ = std::make_shared<Attempt>();
  attempt_->request = request_;
  attempt_->earlier = loaded_;
  attempt_->base = live_->world();
  attempt_->latest = latest_;
  attempt_->watched = watched;
  attempt_->is_strict = is_asked_for_ ? is_strict_ : loaded_ && loaded_->part_faults.empty();
  attempt_->is_reading = watched.empty();
  job_ = scheduler_->add(Lane::quick, load_priority, [own = attempt_](Progress& progress) { own->run(progress); });
}

void WorldLoader::update() {
  if (job_ && job_->is_done()) finish_attempt();
  if (!job_ && making_ && making_->job->is_done()) finish_making();
  if (job_ || !latest_) return;
  if (is_damaged() && !making_) {
    attempt({});
    return;
  }
  const Clock::time_point now = Clock::now();
  if (period_.count() == 0 || now < next_look_ || latest_->sources.empty()) return;
  const bool is_long = now >= next_long_look_;
  next_look_ = now + period_;
  if (is_long) next_long_look_ = now + long_look_period;
  attempt(std::span(latest_->sources).first(is_long ? latest_->sources.size() : 1));
}

void WorldLoader::finish_attempt() {
  const std::shared_ptr<Job> job = std::move(job_);
  std::shared_ptr<Attempt> done = std::move(attempt_);
  const bool was_long = done->latest && done->watched.size() == done->latest->sources.size();
  if (was_long) next_long_look_ = std::max(next_long_look_, Clock::now() + look_ratio * done->look_time);
  if (!done->is_reading) {
    if (doubted_ && was_long) report(*std::exchange(doubted_, std::nullopt));
    return;
  }
  doubted_.reset();
  scheduler_->discard(std::exchange(latest_, done->read));
  Result result{.merged_text = done->read->merged_text};
  try {
    job->rethrow();
  } catch (const MissingTile&) {
    attempt({});
    return;
  } catch (const std::exception& thrown) {
    result.error = fault_of(thrown);
  }
  if (result.error && !done->watched.empty() && !is_asked_for_) {
    doubted_ = std::move(result);
    next_long_look_ = Clock::now() + long_look_period / 2;
  } else if (result.error) {
    stop_making();
    report(std::move(result));
  } else if (!done->world) {
    make_ground(done->read);
  } else if (live_->commit(*done->base, std::move(*done->world), done->touched)) {
    stop_making();
    scheduler_->discard(std::exchange(loaded_, done->read));
    made_ = nullptr;
    result.touched = std::move(done->touched);
    result.warnings = loaded_->warnings;
    std::ranges::move(live_->world()->warnings(), std::back_inserter(result.warnings));
    name_file(result.warnings, request_->path);
    report(std::move(result));
  } else {
    attempt({});
  }
  scheduler_->discard(std::move(done));
}

void WorldLoader::make_ground(const std::shared_ptr<const ReadWorld>& read) {
  const GroundRecipe& recipe = read->recipe.value();
  if (making_ && making_->read->recipe.value().key == recipe.key) {
    making_->read = read;
    return;
  }
  stop_making();
  const auto made = std::make_shared<std::shared_ptr<const StoredGround>>();
  const auto work = [request = request_, recipe, made](Progress& progress) {
    *made = in_file(request->path,
                    [&] { return request->cache->make(recipe.key, recipe.make, request->threads, progress); });
  };
  making_ = {read, scheduler_->add(Lane::slow, load_priority, work), made};
}

void WorldLoader::finish_making() {
  const Making making = std::exchange(making_, std::nullopt).value();
  try {
    making.job->rethrow();
    made_ = *making.made;
    attempt({});
  } catch (const std::exception& thrown) {
    report({fault_of(thrown)});
  }
}

void WorldLoader::stop_making() {
  if (making_) making_->job->cancel();
  making_.reset();
}

void WorldLoader::report(Result result) {
  result.was_asked_for = std::exchange(is_asked_for_, false);
  has_given_up_ = result.error.has_value();
  results_.push_back(std::move(result));
}

void WorldLoader::wait(Until until) {
  for (update(); is_loading(); update()) {
    if (!job_ && until == Until::files_are_read) return;
    const std::shared_ptr<Job> job = job_ ? job_ : making_.value().job;
    scheduler_->wait(*job);
  }
}

std::optional<WorldLoader::Result> WorldLoader::take_result() {
  if (results_.empty()) return std::nullopt;
  Result result = std::move(results_.front());
  results_.pop_front();
  return result;
}

bool WorldLoader::is_damaged() const {
  return !has_given_up_ && loaded_ && loaded_->stored && *loaded_->stored->is_damaged;
}

bool WorldLoader::is_loading() const { return making_ || (attempt_ && attempt_->is_reading) || is_damaged(); }

Progress::Status WorldLoader::status() const {
  Job* job = making_ ? making_->job.get() : job_.get();
  Progress::Status status = job != nullptr ? job->progress().status() : Progress::Status();
  if (status.stage.empty()) status.stage = "reading the world";
  return status;
}

}  // namespace underfoot
