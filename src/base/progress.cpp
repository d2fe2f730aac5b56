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

void Progress::report() const {
  if (cancelled_) throw Cancelled();
  if (listener_) listener_(stage_, done_ < steps_ ? static_cast<double>(done_) / static_cast<double>(steps_) : 1.0);
}

}  // namespace underfoot
