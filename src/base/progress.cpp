#include "underfoot/base/progress.hpp"

namespace underfoot {

void Progress::begin(std::string stage, std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  stage_ = std::move(stage);
  steps_ = steps;
  done_ = 0;
  report();
}

void Progress::step() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  report();
}

void Progress::throw_if_cancelled() const {
  if (cancelled_) throw Cancelled();
}

Progress::Status Progress::status() const {
  const std::scoped_lock lock(mutex_);
  return {stage_, stage_.empty() ? 0 : share_done()};
}

double Progress::share_done() const {
  return done_ < steps_ ? static_cast<double>(done_) / static_cast<double>(steps_) : 1.0;
}

void Progress::report() const {
  throw_if_cancelled();
  if (listener_) listener_(stage_, share_done());
}

}  // namespace underfoot
